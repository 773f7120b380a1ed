"""`certify.match`: tie a certificate to the data that it is about."""

import os
from dataclasses import dataclass
from typing import Any

from certify.io.flags import ReadOptions
from certify.io.reading import read_class, read_list_class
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
    """

    matches: bool
    certificate: Certificate
    summary: str
    noted_flags: dict[str, Any]
    differences: list[str]
    name_differences: list[str]
    same_class: bool
    notes: tuple[str, ...] = ()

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
    """Whether a certificate, or the one in a file, is about the class in the data file at `path`.

    `flags` are those of `read_class`. If there are none, those in the certificate's note are used, unless
    `ignore_note` is set. With `names`, each name in the certificate must be the file's too. A certificate
    that does not verify raises `NotVerifiedError`.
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
        reading = (read_list_class if flags.get("lists") else read_class)(os.fspath(path), **flags)
    except InputError as error:
        if not noted:
            raise
        advice = f"{option('ignore_note', True)} reads it without them"
        raise InputError(f"{error}. The certificate's note gave {options(noted)}; {advice}") from None
    read = reading.hypotheses
    same = proved == read
    differences = [] if same else list(class_differences(proved, read))
    renamed = name_differences(proved, read) if same else []
    matches = same and not (names and renamed)
    return Match(
        matches, certificate, reading.summary, noted, differences, renamed, same, tuple(reading.notes)
    )
