"""`certify match`."""

import json

import pytest

TABLE = "legs,skin,flies\ntwo,feathers,yes\nfour,fur,no\ntwo,fur,yes\ntwo,feathers,no\n"


@pytest.fixture
def match(certify, tmp_path):
    """Hold the certificate of TABLE, or of another table, against a file with this text."""

    def match(text, *flags, proved=TABLE, proved_with=("--header",), edit=lambda path: None):
        (tmp_path / "proved.csv").write_text(proved)
        assert certify("prove", "proved.csv", *proved_with, "-o", "cert.json").exit_code == 0
        edit(tmp_path / "cert.json")
        (tmp_path / "data.csv").write_text(text)
        return certify("match", "cert.json", "data.csv", *flags)

    return match


def test_the_order_of_rows_and_repeats_do_not_matter(match):
    header, *rows = TABLE.splitlines()
    done = match("\n".join([header, *reversed(rows), rows[0]]), "--header", "--names")
    assert (done.exit_code, done.stdout.split(":")[0]) == (0, "MATCH")
    assert "the 1-DS dimension is at most 2" in done.stdout  # skin and flies take all four values


def test_a_changed_cell_is_shown_by_name_though_it_renumbers_its_column(match):
    done = match(TABLE.replace("two,fur", "two,bare"), "--header")
    assert (done.exit_code, done.stdout.split(":")[0]) == (1, "MISMATCH")
    assert "1 row in the certificate only: (two, fur, yes)" in done.stdout
    assert "1 row in the file only: (two, bare, yes)" in done.stdout
    assert "Proved" not in done.stdout


@pytest.mark.parametrize(
    ("text", "flags", "hint"),
    [
        (TABLE, ["--no-header"], "see --header"),
        (TABLE, ["--header", "--drop", "skin"], "columns in the certificate only: 'skin'"),
        (TABLE.replace("\n", ",x\n"), ["--header"], "columns in the file only: 'x' (see --drop)"),
        ("a,a,b,b\na,b,a,b\nb,a,a,a\n", ["--no-header"], "--transpose"),
        ("skin,legs,flies\nfeathers,two,yes\nfur,four,no\nfur,two,yes\n", ["--header"], "another order"),
    ],
)
def test_a_mismatch_names_its_likely_cause(match, text, flags, hint):
    done = match(text, *flags)
    assert (done.exit_code, hint in done.stdout) == (1, True), done.output


def test_the_alphabet_size_is_part_of_the_class(match):
    made = {"proved": "0,0\n1,1\n", "proved_with": ["--alphabet-size", 5]}
    done = match("0,0\n1,1\n", "--ignore-note", **made)
    assert (done.exit_code, "try --alphabet-size 5" in done.stdout) == (1, True)
    assert match("0,0\n1,1\n", "--alphabet-size", 5, **made).exit_code == 0


def test_other_names_are_reported_and_fail_on_request(match):
    renamed = TABLE.replace("legs", "arms").replace("fur", "hair")
    done = match(renamed, "--header", "--json")
    assert done.exit_code == 0
    assert json.loads(done.stdout)["name_differences"] == [
        "column 0 is 'legs' in the certificate and 'arms' in the file",
        "label 1 of column 1 is 'fur' in the certificate and 'hair' in the file",
    ]
    assert "under other names" in match(renamed, "--header").stdout
    assert match(renamed, "--header", "--names").exit_code == 1


def test_forged_names_make_no_match(match, edit):
    def forge(path):  # two labels with one name, so that by name the certificate has the file's rows
        edit(path, lambda file: file["class"].update(names={"labels": [["a", "a"], ["x", "y"]]}))

    done = match("a,x\na,y\n", "--no-header", proved="0,0\n0,1\n1,0\n", proved_with=[], edit=forge)
    assert (done.exit_code, "only numbers are certified" in done.stdout) == (1, True)


def test_a_broken_proof_about_the_right_class_is_no_match(certify, sample, tmp_path):
    (tmp_path / "corner.csv").write_text("0,0\n0,1\n1,0\n")
    assert certify("match", sample("valid-corner"), "corner.csv").exit_code == 0
    done = certify("match", sample("reject-diagonal-two"), "corner.csv")
    assert (done.exit_code, done.stdout, "rule 4" in done.stderr) == (1, "", True)
    assert certify("match", "absent.json", "corner.csv").exit_code == 2


def test_a_class_of_list_predictors(certify, check, tmp_path):
    (tmp_path / "lists.csv").write_text("x,y\na|b,a\nb|c,a|c\n")
    (tmp_path / "other.csv").write_text("x,y\na|b,a\nb|c,c\n")
    flags = ["--lists", "--header"]
    assert certify("dimension", "lists.csv", *flags, "-o", "lists.json").exit_code == 0
    assert check("lists.json")[1]["lists.json"]["class_kind"] == "list-predictors"
    assert certify("match", "lists.json", "lists.csv", *flags, "--names").exit_code == 0
    other = certify("match", "lists.json", "other.csv", *flags)
    assert (other.exit_code, "in the file only: ({b, c}, {c})" in other.stdout) == (1, True)
    as_labels = certify("match", "lists.json", "lists.csv", "--no-lists", "--header")
    assert (as_labels.exit_code, "see --lists" in as_labels.stdout) == (1, True)
    patterns = certify("patterns", "lists.csv", *flags).stdout
    assert certify("prove", "-", "-o", "patterns.json", input=patterns).exit_code == 0
    assert certify("match", "patterns.json", "-", input=patterns).exit_code == 0


NAMED = "model,p,q\nvit,1,0\nvgg,0,0\nbert,1,1\n"


def test_a_certificate_remembers_how_its_file_was_read(match):
    made = {"proved": NAMED, "proved_with": ["--drop", "model"]}
    done = match(NAMED, **made)
    assert (done.exit_code, "to accept them, give --drop model" in done.stdout) == (1, True)
    assert json.loads(match(NAMED, "--json", **made).stdout)["noted_flags"] == {"drop": ["model"]}
    ignored = match(NAMED, "--ignore-note", **made)
    assert (ignored.exit_code, "could name the rows" in ignored.stderr) == (2, True)


def test_list_predictors_need_no_flags_either(certify, tmp_path):
    (tmp_path / "lists.csv").write_text("x,y\na|b,a\nb|c,a|c\n")
    assert certify("dimension", "lists.csv", "--lists", "--header", "-o", "lists.json").exit_code == 0
    done = certify("match", "lists.json", "lists.csv")
    assert (done.exit_code, "read with --header --lists" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("forged", "shown"),
    [
        ('"header"', "header cannot be"),
        ('"path"', "no reading option 'path'"),
        ('"skip": 2, "drop": [0], "long"', "takes three columns"),
    ],
)
def test_a_forged_note_is_checked(match, edit, forged, shown):
    def forge(path):
        edit(path, lambda file: file.update(note=file["note"].replace('"drop"', forged)))

    done = match(NAMED, proved=NAMED, proved_with=["--drop", "model"], edit=forge)
    assert (done.exit_code, shown in done.stderr, "--ignore-note" in done.stderr) == (2, True, True)


def test_swapped_arguments_are_told_the_order(certify, sample, tmp_path):
    (tmp_path / "corner.csv").write_text("0,0\n0,1\n1,0\n")
    assert "the certificate comes first" in certify("match", "corner.csv", sample("valid-corner")).stderr


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("0,0\n0,1\n1,0\n1,1\n", ["--drop", "1"]),
        ("1,1\n0,0\n0,1\n1,0\n", ["--skip", "1"]),
        ("1,1\n0,0\n0,1\n1,0\n", ["--header"]),
        ("0,0\n0,1\n1,0\n1,1\n", ["--index"]),
        ("#,#\n.,.\n.,#\n.,.\n", ["--comments"]),
        ("0,0\n0,1\n1,0\n1,\n", ["--blank", "0"]),
        ("0,0,1\n0,1,0\n1,0,0\n1,1,1\n", ["--long", "0,1"]),
        ("0,0\n0,1\n1,0\n1,1\n", ["--input-format", "sets"]),
        ("0,0\n0,1\n1,0\n1,1\n", ["--input-format", "csv", "--literal", "--delimiter", ":", "--no-header"]),
    ],
)
def test_flags_that_leave_data_out_must_come_from_the_caller(match, text, flags):
    made = {"proved": text, "proved_with": flags}
    done = match(text, **made)
    assert (done.exit_code, done.stdout.split(":")[0], "Proved" in done.stdout) == (1, "MISMATCH", False)
    assert flags[0] in done.stdout.partition("leaves out")[2].partition("Such flags")[0]
    assert json.loads(match(text, "--json", **made).stdout)["withheld_flags"]
    assert match(text, *flags, **made).exit_code == 0


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (TABLE, ["--header"]),
        ("0,0,1\n0,1,1\n", ["--transpose", "--alphabet-size", "3"]),
        ("1 2\n2 3\n", ["--input-format", "edges"]),
        ("A title\n0,0,1,1\n1,0,0,0\n", ["--skip", "1"]),
    ],
)
def test_flags_that_hide_nothing_may_come_from_the_note(match, text, flags):
    done = match(text, proved=text, proved_with=flags)
    assert (done.exit_code, "read with --" in done.stdout) == (0, True)
