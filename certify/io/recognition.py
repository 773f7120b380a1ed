"""Which format a file is in. One that we know and do not read is refused, and never taken for a table."""

import re
from math import ceil, comb

from certify.io.files import File
from certify.io.flags import FLAGS
from certify.labels.unclear import unclear
from certify.support.errors import InputError
from certify.support.wording import option

_TABLE, _GRAPH = "save the table as CSV", "save the graph as an edge list or GraphML"
_ALIGNED = "save the aligned sequences alone, one a line"
_SUFFIXES = {
    "json": ".json .jsonl .ndjson",
    "npy": ".npy",
    "arff": ".arff",
    "workbook": ".xlsx .xlsm .xlsb .xls .ods",
    "parquet": ".parquet .pq",
    "mtx": ".mtx",
    "dimacs": ".col .clq .gr .hgr .dimacs",
    "graph6": ".g6 .s6 .graph6 .sparse6",
    "gml": ".gml",
    "graphml": ".graphml",
}
_SIGNATURES = {
    "npy": r"\x93NUMPY",
    "parquet": r"PAR1\x15",
    "workbook": r"(?s)\xd0\xcf\x11\xe0|PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|xl/|mimetype|META)",
    "mtx": r"(?i:%%?MatrixMarket)",
    "arff": r"(?:%.*\n\s*)*+(?i:@relation|@attribute)\s",
    "dimacs": r"(?:c(?:[ \t].*)?\n\s*)*+p[ \t]+(?!w?cnf)[a-z]{2,}[ \t]+\d+[ \t]+\d+",
    "graph6": r">>(graph|sparse)6<<",
    "gml": r"(?:(?:#|Creator|Version).*\n\s*)*+graph\s*\[",
    "graphml": r"(?s:<.*?)?<graphml\b",
}
# A table of lists, such as [0,1],[2], or of labels such as [A] x, opens with a bracket too.
_JSON = r'\{\s*("|$)|\[(?![^\[\]\n]*\][,;|\t ]+[^\s,])\s*([\[\]{"\d-]|true|false|null|NaN|$)'
# What it is and what to do, by its suffixes and by how it starts.
_REFUSED = [
    ("a Git LFS pointer, not the data; run `git lfs pull`", "", r"version https://git-lfs\."),
    ("a NumPy .npz archive; save the one array with numpy.save", ".npz", r"(?s)PK\x03\x04.{26}[^\0]*?\.npy"),
    ("an archive; unpack it", ".zip .tar .tgz .7z .zst", r"(?s)PK\x03\x04|7z\xbc|\(\xb5/\xfd|.{257}ustar\b"),
    (f"a pickle, which could run code and is never opened; {_TABLE}", ".pkl .pickle .pt", r"\x80[\x02-\x05]"),
    (f"in Arrow's or HDF5's format; {_TABLE}", ".feather .arrow .h5 .hdf5", r"ARROW1\0|\x89HDF"),
    (f"another program's data file; {_TABLE}", ".rds .rdata .sav .dta", r"MATLAB \d|SQLite f|RD[AX]\d\n"),
    (f"a document or a picture; {_TABLE}", ".pdf .docx .rtf .tex .pbm .pgm", r"%PDF-|\{\\rtf|\x89PNG"),
    (f"HTML or XML; {_TABLE}", ".html .htm .gexf .fods", r"(?i)<(\?xml|!doctype|html|table|gexf)\b"),
    (f"YAML or TOML; {_TABLE}", ".yaml .yml .toml .dvc", r"%YAML"),
    (f"Markdown; {_TABLE}", ".md", r"```|(.*\n){1,9}?(?=.*\|)[ |:]*---[-|: ]*\n"),
    ("a CNF formula, not a graph or a class", ".cnf .wcnf .qdimacs", r"(c.*\n\s*)*+p\s+w?cnf\s"),
    (f"rows as Python prints them; {_TABLE} or JSON", "", r"array\(|[\[{]\s*\(|\([^(),\n]*,[^()\n]*\),?\n"),
    (f"a matrix as a program prints it; {_TABLE} or JSON", "", r"\[+ *-?\d+( +-?\d+)+\]\n|\{\{\d|\[,1\] "),
    (f"a formal context; {_TABLE}", ".cxt", r"B *\n(.*\n)? *\d+ *\n *\d+ *\n"),
    (f"FASTA; {_ALIGNED}", ".fasta .fa .fas .fna .faa", r"(;.*\n)*+>.*\n\s*[\w*.?-]+ *(\n|$)"),
    (f"a file of sequences; {_ALIGNED}", ".fastq .fq .aln .phy .nex", r"@.*\n[A-Z]+\n\+|#NEXUS|CLUSTAL"),
    (f"a VCF file of variants; {_TABLE}", ".vcf", r"##fileformat=VCF"),
    (f"in LIBSVM's format; {_TABLE}", ".libsvm .svmlight .svm", r"[-+\d.]+\s(qid:|(\d:\S+|\d+:1) \d+:)"),
    (f"an array between lines of sizes; {_TABLE}", ".oa", r"(?s)\d+ \d+ \d+ *\n1 *\n.*\n-1\s*$"),
    (f"a sparse matrix in alist form; {_TABLE}", ".alist", None),
    (f"a PLA truth table; {_TABLE}", ".pla", r"(#.*\n)*+\.i \d+\s+\.o \d"),
    (f"in the DOT language; {_GRAPH}", ".dot .gv", r"(//.*\n\s*)*+(strict )?(di)?graph\b[^\n,;]*\s*\{"),
    (f"a Pajek network; {_GRAPH}", ".net .paj", r"(?i)(%.*\n\s*)*+\*(vertices|network)\b"),
    (f"a graph in a format that is not read; {_GRAPH}", ".graph .metis .stp .tsp .d6 .adjlist", r"33D32945"),
]


def recognise(file: File) -> str:
    """The format that the file's start names, or else the user, or else its suffix."""
    if file.suffix in (".edges", ".edgelist") and not file.options.long:
        file.state(input_format="edges")
    # These three say what a file's rows mean, whatever holds them.
    given = None if file.options.input_format in ("strings", "sets", "edges") else file.options.input_format
    # Binary formats show in the bytes. Only what is none of them is decoded.
    signed = _signed(file.data[: 2**12].decode("latin-1")) or _signed(file.text.lstrip()[: 2**20])
    named = _named_by_suffix(file, signed)
    if not (signed or file.text.strip()) and file.options.blank_lines in (None, "skip"):
        raise InputError("the file is empty")
    if signed and given not in (None, signed):
        raise InputError(f"the file is in the format {signed}, so leave out {option('input_format', given)}")
    file.format = signed or given or named or _unnamed_text(file)
    for name in file.options.flags():
        if file.format not in FLAGS[name].formats:
            raise InputError(f"{option(name)} does not apply to the format {file.format}")
    return file.format


def _named_by_suffix(file: File, signed: str | None) -> str | None:
    """The format that the suffix names. A flag overrules it, unless the text plainly bears the suffix out."""
    named = next((name for name, suffixes in _SUFFIXES.items() if file.suffix in suffixes.split()), None)
    if signed:
        return None
    if file.options.input_format or file.options.delimiter or file.options.long:
        graph6 = named == "graph6" and all(map(_is_graph6, file.text.split()))
        return named if graph6 or (named == "gml" and re.search(r"\bgraph\s*\[", file.text)) else None
    for what, suffixes, _ in _REFUSED:
        if file.suffix in suffixes.split():
            raise InputError(f"by its suffix the file is {what}")
    return named


def _unnamed_text(file: File) -> str:
    start = file.text.lstrip()[: 2**20]
    if file.options.input_format is None and all(map(_is_graph6, start.split() or [""])):
        raise unclear("the lines could be graphs or strings", input_format=["graph6", "strings"])
    if file.options.input_format is None and re.match(r"([^\s{]+ [^\s{]+ \{('.*)?\}(\n|$)){2}", start):
        raise unclear("the lines could be NetworkX's edges, or rows", input_format=["edges", "csv"])
    is_json = re.match(_JSON, start)
    return "json" if is_json and not (file.options.skip or file.options.delimiter) else "csv"


def claims_suffix(suffix: str) -> bool:
    """Whether a file with this suffix would be taken for anything but a table of text."""
    known = [*_SUFFIXES.values(), *(suffixes for _, suffixes, _ in _REFUSED), ".edges .edgelist .gz .bz2 .xz"]
    return suffix in " ".join(known).split()


def _is_graph6(line: str) -> bool:
    """The format has no signature, but a line's first character fixes its length: six pairs a character."""
    if not re.fullmatch(":?[?-~]{2,}", line):
        return False
    return line[0] in ":~" or len(line) == 1 + ceil(comb(ord(line[0]) - 63, 2) / 6)


def _signed(start: str) -> str | None:
    for name, signature in _SIGNATURES.items():
        if re.match(signature, start):
            return name
    for what, _, opening in _REFUSED:
        if opening and re.match(opening, start):
            raise InputError(f"the file is {what}")
    return None
