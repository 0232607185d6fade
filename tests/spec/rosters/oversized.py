"""Files to import that are past a limit, each with the words that must name that limit.

A builder gives text, or bytes for a workbook.
"""

import io
import zipfile

from tests.spec.cases.oversized import ALMOST_ALL, filled
from tests.spec.rosters.samples import STAT_BLOCK, gca5, gcs, xlsx, zipped

GCA5 = gca5().decode()


def numbered(before, unit, count):
    return before + "".join(unit % number for number in range(count))


def workbook(rows, in_a_name="Ada"):
    """Built as text, because openpyxl would take longer to write it than the reader may take to refuse it."""
    with zipfile.ZipFile(io.BytesIO(xlsx(Party=[["Name", "Speed"]]))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    row = f'<row><c t="inlineStr"><is><t>{in_a_name}%d</t></is></c><c><v>6</v></c></row>'
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(
        parts | {sheet: parts[sheet].replace("</sheetData>", numbered("", row, rows) + "</sheetData>")}
    )


OVERSIZED = {
    "21 MB": (lambda: "Name,Speed\nAda,6" + "\n" * (21 << 20), "20 MB"),
    "a zip bomb": (lambda: zipped({"xl/workbook.xml": bytes(21 << 20)}), "20 MB"),
    "1,001 copies": (lambda: "Name,Speed,Count\nOrc,6,1001", "1,000 combatants"),
    "1,001 rows": (lambda: numbered("Name,Speed\n", "Orc %d,6\n", 1001), "1,000 combatants"),
    "99,000 rows": (lambda: numbered("Name,Speed\n", "Orc %d,6\n", 99_000), "1,000 combatants"),
    "19 MB of rows": (lambda: filled("Name,Speed\n", "Orc,6\n"), "1,000 combatants"),
    "19 MB of Markdown": (lambda: filled("|Name|Speed|\n|-|-|\n", "|Orc|6|\n"), "1,000 combatants"),
    "19 MB of columns": (lambda: filled("Name" + ",Orc" * 9 + "\nSpeed", ",6"), "1,000 combatants"),
    "1,001 stat blocks": (
        lambda: numbered("", STAT_BLOCK.replace("Orc", "Orc %d") + "\n", 1001),
        "1,000 combatants",
    ),
    "19 MB of stat blocks": (lambda: filled("", STAT_BLOCK + "\n"), "1,000 combatants"),
    "330,000 colons": (lambda: STAT_BLOCK + "a: " * 330_000, "50,000 colons"),
    "19 MB of Sword Noir blocks": (lambda: filled("", "Thug\nAgility: Good Wit: 0\n"), "1,000 combatants"),
    "1,001 characters in XML": (
        lambda: (
            numbered(
                "<root>",
                "<npc><name>%d</name><attributes><basicspeed>6</basicspeed></attributes></npc>",
                1001,
            )
            + "</root>"
        ),
        "1,000 combatants",
    ),
    "a workbook of 20,000 rows": (lambda: workbook(20_000), "1,000 combatants"),
    "a workbook of 200,000 rows": (lambda: workbook(200_000), "1,000 combatants"),
    "400 Qualities": (lambda: numbered("Name,Wit,Count,Qualities\nAda,0,999,", "Q%d +2 [Wit];", 400), "100"),
    "1,000 rows of long lists": (
        lambda: numbered(
            "Name,Speed,Traits\n", "Orc %d,6," + "Temperature Tolerance 2 (Cold and Heat);" * 40 + "\n", 1000
        ),
        "1,000,000 characters",
    ),
    "1,000 rows of 200 traits": (
        lambda: numbered("Name,Speed,Traits\n", "Orc %d,6," + "Fur;" * 200 + "\n", 1000),
        "50,000 traits",
    ),
    "101 lists deep": (lambda: gcs(notes="deep").replace('"deep"', "[" * 100 + "]" * 100), "100 levels"),
    "19 MB of brackets": (lambda: filled("", "["), "100 levels"),
    "101 tags deep": (lambda: "<gca5>" + "<a>" * 100 + "</a>" * 100 + "</gca5>", "100 levels"),
    "19 MB of tags": (lambda: filled("<gca5>", "<a>"), "100 levels"),
    "a name of 201": (lambda: f"Name,Speed\n{'a' * 201},6", "200"),
    "a name of 19 MB in a table": (lambda: filled("Name,Speed\n", "a", ",6"), "200"),
    "a name of 19 MB in Markdown": (lambda: filled("|Name|Speed|\n|-|-|\n|", "a ", "|6|"), "200"),
    "a name of 19 MB in a stat block": (lambda: filled("", "a", " DX 12 Speed 6"), "200"),
    "a name of 19 MB in JSON": (lambda: gcs().replace("Ilse", "a " * (ALMOST_ALL // 2)), "200"),
    "a name of 19 MB in XML": (lambda: GCA5.replace("Odo", "a " * (ALMOST_ALL // 2)), "200"),
    "a name of 19 MB in a workbook": (lambda: workbook(1, "a " * (ALMOST_ALL // 2)), "200"),
}
