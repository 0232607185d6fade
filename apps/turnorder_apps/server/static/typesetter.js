// Voila insists on MathJax, and its own copy slows every opening. No page has formulas.
window.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } } };
