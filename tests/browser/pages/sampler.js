view.root.addEventListener("dblclick", () => view.send("hear", { word: "twice" }));
