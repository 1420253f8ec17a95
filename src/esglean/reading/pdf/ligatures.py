"""Ligatures that a font gives no letters for, so that "offre" comes out as "o", a code, "re"."""

import re
from collections import Counter, defaultdict

from esglean.reading.hyphens import Spellings

_CODE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\ufffe]"
_ANY_CODE = re.compile(_CODE)
_BROKEN = re.compile(rf"(?<![^\W\d])([^\W\d]{{0,30}})({_CODE})(?=([^\W\d]{{0,30}}))")
_PARTED = re.compile(r"\b([^\W\d]{0,20}?)(f?f[il]) (?=([a-zé]{1,20}))")
_WORDS_IN_FI = frozenset({"défi", "wifi", "hifi", "suffi"})
# Parts of common words in the main languages, with _ for the ligature.
_CLUES = {
    "ff": "o_r o_s o_er e_e e_ort di_e di_é di_us a_a a_e a_o sta_ chi_re su_er tari_ sto_ co_ee",
    "ffi": "e_c o_c di_c su_c su_s a_l a_r a_ch tra_c coe_c",
    "fi": "_nanc _nanz _rst _sc _gur _eld _lial _che ti_e ti_é ti_c ni_c ci_c ci_q pro_t bene_ "
    "béné_ de_n dé_ con_d con_r ri_c ri_e",
    "fl": "_eet _ow _ux _ood _ight _ott _exib _uct in_u in_at con_ic con_it re_ec ré_e",
    "ffl": "e_u o_in sou_e",
    "tt": "be_er ma_er commi_e a_ent a_ract a_ein me_re ce_e lu_e emi_ed bo_le",
    "ti": "a_on c_on ac_v ini_a u_on si_on iden_f",
    "ft": "a_er o_en so_w shi_ dra_ cra_ scha_",
}


class Ligatures:
    """A code's letters are those that make words of it, throughout the report."""

    def __init__(self, spellings: Spellings) -> None:
        self._spellings = spellings
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def learn(self, text: str) -> None:
        for before, code, after in _BROKEN.findall(text) if _ANY_CODE.search(text) else ():
            self._votes[code].update(self._fitting(before, after))

    def restore(self, text: str) -> str:
        return _BROKEN.sub(self._restored, text) if _ANY_CODE.search(text) else text

    def rejoin(self, text: str) -> str:
        """Some files have a true space after each ligature: "certifi ed"."""
        return _PARTED.sub(self._rejoined, text) if "fi " in text or "fl " in text else text

    def _rejoined(self, parted: re.Match[str]) -> str:
        before, letters, after = parted.groups()
        is_word = (before + letters).lower() in _WORDS_IN_FI or len(after) < 2
        is_whole = not is_word and letters in self._fitting(before, after)
        return before + letters if is_whole else parted.group()

    def _restored(self, broken: re.Match[str]) -> str:
        before, code, after = broken.groups()
        votes, fitting = self._votes[code], self._fitting(before, after)
        if not fitting and (before[-1:].islower() or after[:1].islower()):
            fitting = [letters for letters, count in votes.items() if count > 1]
        return before + (max(fitting, key=votes.__getitem__) if fitting else code)

    def _fitting(self, before: str, after: str) -> list[str]:
        if not (before[-1:].islower() or after[:1].islower()):
            return []
        before, after = before.lower(), after.lower()
        seen = [one for one in _CLUES if before + one + after in self._spellings]
        word = f"{before}_{after}"
        return seen or [
            letters
            for letters, clues in _CLUES.items()
            if any(word.startswith(c) if c[0] == "_" else c in word for c in clues.split())
        ]
