"""`certify.match`: tie a certificate to the data that it is about."""

import os
from dataclasses import dataclass
from typing import Any

from certify.io.flags import ReadOptions
from certify.io.reading import Reading, read_class, read_list_class
from certify.model.certificate import Certificate, as_certificate
from certify.model.spaces import Space
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.output import StrPath
from certify.support.text import counted
from certify.support.wording import option, options
from certify.workflows.differences import class_differences, first_few, name_differences
from checker.words import claim_in_words


@dataclass(frozen=True)
class Match(Displayed):
    """True only if the certificate is about the file's class and, where that was asked, has its names.

    `noted_flags` are the reading flags that were taken from the certificate's note, which nothing certifies.
    `withheld_flags` are those of them that leave out some of the file's data. There is then no match.
    """

    matches: bool
    certificate: Certificate
    noted_flags: dict[str, Any]
    differences: list[str]
    name_differences: list[str]
    same_class: bool
    reading: Reading
    withheld_flags: dict[str, Any]

    @property
    def summary(self) -> str:
        return self.reading.summary

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.reading.notes)

    def __bool__(self) -> bool:
        return self.matches

    def fields(self) -> Fields:
        fields = [("Read", self.summary)]
        if self.noted_flags:
            fields.append(("Flags", f"{options(self.noted_flags)}, from the certificate's note"))
        fields += [("Differs", line) for line in self.differences]
        if not self.same_class:
            return fields
        verdict, H = self.certificate.verdict, self.certificate.hypotheses
        fields.append(("Class", str(verdict.class_sha256)))
        fields += [("Proved", claim_in_words(claim)) for claim in verdict.claims]
        if renamed := self.name_differences:
            fields.append(("Names", f"{counted(len(renamed), 'difference')}: {first_few(renamed, '; ')}"))
        elif not isinstance(H, Space) and (H.coordinate_names or H.label_names):
            fields.append(("Names", "every name in the certificate is the file's"))
        return fields


def match(
    certificate: Certificate | StrPath,
    path: StrPath,
    *,
    names: bool = False,
    ignore_note: bool = False,
    limit_work: bool = True,
    **flags: Any,
) -> Match:
    """Whether a certificate is about the class in a data file.

    Parameters
    ----------
    certificate : Certificate or path
    path : str or path
        The data file.
    names : bool
        Whether each name in the certificate must be the file's too.
    ignore_note : bool
        Whether to take no reading flags from the certificate's note.
    limit_work : bool
        Whether the checker may give up on a certificate that takes very long.
    **flags
        As for `read_class`. If there are none, those in the certificate's note are used. A flag that leaves
        data out, such as `drop`, gives a match only if it is given here.

    Returns
    -------
    Match
        True or false, with the differences.

    Raises
    ------
    NotVerifiedError
        If the certificate does not verify.
    InputError
        If the file cannot be read, or the certificate is about all the classes in a space.

    Examples
    --------
    >>> import certify, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "a.csv")).write_text("1,0\\n0,0\\n")
    ...     bool(match(certify.prove([[0, 0], [1, 0]]), path))
    True
    """
    certificate = as_certificate(certificate, limit_work=limit_work)
    proved = certificate.hypotheses
    if isinstance(proved, Space):
        space = f"[{proved.alphabet_size}]^{proved.coordinates}"
        raise InputError(f"the certificate is about all the classes in {space}, and so about no one file")
    noted = {} if flags or ignore_note else dict(proved.reading_flags)
    flags = flags or noted
    try:
        ReadOptions.of(flags)  # a note may hold any key, even "path"
        reading = _read(path, flags)
    except InputError as error:
        if not noted:
            raise
        advice = f"{option('ignore_note', True)} reads it without them"
        raise InputError(f"{error}. The certificate's note gave {options(noted)}; {advice}") from None
    read = reading.hypotheses
    same = proved == read
    differences = [] if same else list(class_differences(proved, read))
    withheld = {name: noted[name] for name in reading.lossy_flags if name in noted}
    if withheld and _reads_as(proved, path, {name: noted[name] for name in noted.keys() - withheld}):
        withheld = {}
    if withheld:
        same = False
        differences.append(
            f"the certificate's note leaves out or merges data of the file, by {options(withheld)}. "
            f"Such flags must come from you: to accept them, give {options(noted)}"
        )
    renamed = name_differences(proved, read) if same else []
    matches = same and not (names and renamed)
    return Match(matches, certificate, noted, differences, renamed, same, reading, withheld)


def _read(path: StrPath, flags: dict[str, Any]) -> Reading:
    return (read_list_class if flags.get("lists") else read_class)(os.fspath(path), **flags)


def _reads_as(proved: object, path: StrPath, flags: dict[str, Any]) -> bool:
    """Whether these flags alone give the class, with no data left out. A pipe cannot be read again."""
    try:
        again = _read(path, flags) if path != "-" and os.path.isfile(path) else None
    except InputError:
        return False
    return again is not None and again.hypotheses == proved and not again.lossy_flags
