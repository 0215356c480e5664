"""The same four points, as people and programs save them."""

import csv
import zipfile
from io import BytesIO, StringIO

import openpyxl
import pytest

from svmviz.io.tables import read_table, to_scene
from svmviz.model.limits import InputError

POINTS = ((1.5, 2.25), (-0.5, 1250.5), (3.125, 4), (2, -1.75))
LABELS = (1, -1, 1, -1)
BODY = "1.5,2.25,1\n-0.5,1250.5,-1\n3.125,4,1\n2,-1.75,-1\n"
CSV = "u,v,kind\n" + BODY
ROWS = [["u", "v", "kind"], *([*point, label] for point, label in zip(POINTS, LABELS, strict=True))]


def each_line(template, text=CSV):
    return "".join(template.format(line, i) + "\n" for i, line in enumerate(text.splitlines()))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def all_quoted():
    csv.writer(file := StringIO(), quoting=csv.QUOTE_ALL).writerows(ROWS)
    return file.getvalue()


WITH_HEADER = {
    "commas": CSV,
    "tabs": CSV.replace(",", "\t"),
    "uneven tabs": CSV.replace(",", "\t").replace("2\t", "2\t\t"),
    "spaces": each_line("  {} ").replace(",", "   "),
    "space after comma": CSV.replace(",", ", "),
    "semicolons, decimal commas": CSV.replace(",", ";").replace(".", ","),
    "spaces, decimal commas": CSV.replace(",", " ").replace(".", ","),
    "quoted decimal commas": all_quoted().replace(".", ","),
    "Markdown": each_line("| {} |", "u,v,kind\n---,:-:,---\n" + BODY).replace(",", " | "),
    "code fence": f"```csv\n{CSV}```",
    "Excel's hint": "sep=;\n" + CSV.replace(",", ";"),
    "Windows": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": CSV.replace("\n", "\r").encode(),
    "UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "pasted BOM": "\ufeff" + CSV,
    "blank rows": each_line("{}\n \n,,"),
    "trailing separator": each_line("{},"),
    "title": "Survey of 2024, part 2\n\n" + CSV,
    "title of three words": "My own points\n" + CSV.replace(",", " "),
    "metadata": "Rows,4\nSeed,7\n" + CSV,
    "group names": "Size,Size,\n" + CSV,
    "units": "u,v,kind\ncm,kg,\n" + BODY,
    "comments": '# 1,2,1\n% he said, "hm\n' + CSV.replace("3.125", "#7,7,1\n3.125"),
    "NumPy's header": "# " + CSV.replace(",", " "),
    "footer": CSV + "Source: my notes\n",
    "repeated header": CSV.replace("3.125", "u,v,kind\n3.125"),
    "pandas' index": ",u,v,kind\n" + each_line("{1},{0}", BODY),
    "R's row names": '"u" "v" "kind"\n' + each_line('"{1}",{0}', BODY).replace(",", " "),
    "numbered rows": "#,u,v,kind\n" + each_line("{1},{0}", BODY),
    "remarks": "u,v,kind,remark\n" + BODY.replace("4,1", '4,1,"two\nlines"'),
    "timestamps": "when,u,v,kind\n" + each_line("2024-01-01 12:3{1},{0}", BODY),
    "colours": "ink,u,v,kind\n" + each_line("#ff000{1},{0}", BODY),
    "a long gap first": "u,v,kind\n" + "NA,NA,1\n" * 70 + BODY,
    "typeset minus": CSV.replace("-", "−"),
    "accountants' minus": CSV.replace("-0.5", "(0.5)").replace("-1.75", "1.75-"),
    "exponents": CSV.replace("1250.5", "1.2505E+03").replace(",1\n", ",1.000e+00\n", 1),
    "thousands commas": CSV.replace("1250.5", '"1,250.5"'),
    "thousands points": CSV.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
    "thousands spaces": CSV.replace("1250", "1\u202f250"),
    "full-width digits": CSV.replace("1.5", "１．５"),
    "xlsx": workbook(data=ROWS),
    "xlsx, offset": workbook(data=[["Title"], [], *([None, *row] for row in ROWS)]),
    "xlsx, later sheet": workbook(notes=[["Read me"], [1, 2]], data=ROWS),
    "xlsx, text": workbook(data=[[str(cell).replace(".", ",") for cell in row] for row in ROWS]),
}
WITHOUT_HEADER = {
    "commas": BODY,
    "title": "My points\n" + BODY,
    "decimal commas": BODY.replace(",", ";").replace(".", ","),
    "label first": "+1 1.5 2.25\n-1 -0.5 1250.5\n+1 3.125 4 # odd\n-1 2 -1.75",
    "zeros and ones": BODY.replace("-1\n", "0\n"),
    "pandas' numbering": "0,1,2\n" + BODY,
    "pandas' numbering and index": ",0,1,2\n" + each_line("{1},{0}", BODY),
    "LIBSVM": "# four\n+1 1:1.5 2:2.25\n-1 1:-0.5 2:1250.5 # far\n1 qid:3 1:3.125 2:4\n-1 2:-1.75 1:2 \n",
    "LIBSVM from 0": "1 0:1.5 1:2.25\n-1 0:-0.5 1:1250.5\n1 0:3.125 1:4\n-1 0:2 1:-1.75",
}


@pytest.mark.parametrize("form", WITH_HEADER)
def test_with_a_header(form):
    scene = to_scene(read_table(WITH_HEADER[form])).scene
    assert (scene.points, scene.labels, scene.display.axes) == (POINTS, LABELS, ("u", "v"))


@pytest.mark.parametrize("form", WITHOUT_HEADER)
def test_without_a_header(form):
    scene = to_scene(read_table(WITHOUT_HEADER[form])).scene
    assert (scene.points, scene.labels, scene.display.axes) == (POINTS, LABELS, None)


def named(names):
    x, y, positive, negative = names.split(",")
    return f"{x};{y};z\r\n1.5;2;{positive}\r\n3;4;{negative}\r\n"


def names_in(table):
    return ",".join([*table.columns[:2], *table.classes("z")])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "names",
    ["Größe,Gewicht,a,b", "año,tamaño,sí,no", "x,T °C,a,b", "x,y,é,b", "prix €,m²,café,thé", "µ,y,ÄÄ,b"],
)
def test_a_few_western_letters_read_right(names, encoding):
    assert names_in(read_table(named(names).encode(encoding))) == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "длина,ширина,кошка,собака"),
        ("cp932", "花びらの長さ,花びらの幅,不合格,合格"),
        ("cp932", "長さ,はば,いぬ,ねこ"),
        ("gb18030", "密度,含糖率,是,否"),
    ],
)
def test_other_code_pages_are_flagged_and_read_by_name(encoding, names):
    data = named(names).encode(encoding)
    assert read_table(data).code_page and not read_table(named(names).encode()).code_page
    assert names_in(read_table(data, encoding=encoding)) == names


def test_aligned_names_may_hold_spaces():
    table = read_table("wing span  body mass  bird\n1.5  2  blue tit\n3.5  4  coal tit\n")
    assert table.columns == ("wing span", "body mass", "bird")
    assert list(table.cells.values()) == [["1.5", "3.5"], ["2", "4"], ["blue tit", "coal tit"]]


def test_column_names_are_unique():
    assert read_table("a,a,,b\n1,2,3,x\n").columns == ("a", "a (2)", "column 3", "b")


def test_libsvm_leaves_zeros_out():
    assert to_scene(read_table("-1\n+1 2:3\n-1 1:2\n")).scene.points == ((0, 0), (0, 3), (2, 0))


def test_a_stored_number_is_not_read_as_thousands():
    table = read_table(workbook(data=[[1.234, "1,5", "a"], [2, "2,5", "b"]]))
    assert to_scene(table).scene.points == ((1.234, 1.5), (2, 2.5))


def test_what_is_skipped_is_noted():
    notes = to_scene(read_table("# by me\nTitle\n" + CSV + "1,2,3,4\nThe end\n")).notes
    assert notes == (
        "Skipped 1 comment (line 1).",
        "Skipped 1 line above the data (line 2).",
        "Left out 1 row with only one cell (line 9).",
        "Left out 1 row with other than 3 cells (line 8).",
    )


def archive(content):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("xl/worksheets/sheet1.xml", content)
    return file.getvalue()


REFUSED = {
    "is empty": b" \n",
    "No row holds a number": "x,y,label\n",
    "no label": "1,2\n3,4\n",
    'different values in "column 3" are 1 ': "1.5,2,1\n3.5,4,1\n2.5,7,1\n",
    "Line 3 has a quote": CSV.replace("-0.5", '"-0.5'),
    "Line 3 is not of the form": "1 1:2 2:3\n-1 1:3 2:1\n1 1:2 3\n",
    "feature 1 twice": "1 1:2 1:3\n",
    "neither text nor": bytes(range(256)),
    "xlsx workbook, but is damaged": archive("hello"),
    "workbook is empty": workbook(notes=[]),
    "limit of 5 MB": b"1" * 5_000_001,
    "unpacks to more": archive("0" * 20_000_000),
    "feature 1,000,000,000, but the limit": "1 1000000000:1\n",
    "1,000 columns": "1," * 2000,
    "250,000 rows": "1,2,1\n" * 250_001,
    "2,000,000 cells": "1 999:1\n" * 3000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(message):
    with pytest.raises(InputError, match=message):
        to_scene(read_table(REFUSED[message]))


def test_messages_cite_only_printable_characters():
    with pytest.raises(InputError, match='reads as "a\ufffdb"'):
        read_table("a\u202eb")
