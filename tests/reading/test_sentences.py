import time
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.reading.sentences import sentence_starts

# A bar marks where a sentence begins.
CASES = {
    "en": [
        "Norvik Corp. Europe cut use by 4.5%. |It did so early.",
        "Rossi S.p.A. and Rossi S.p.A. Milano use approx. 40 t. |Plant No. 3 uses more.",
        "We saved 5 lbs. of wire. |The U.S. Department of Energy agreed.",
        "We began in 2023. |We bought part of Acme Inc. |We sell in the U.S. |The rest is stored.",
        "J. R. Smith and Dr. A. Jones met Mr. Lee. |Staff like Plan A. |Customers do too.",
        "See p. 65 ff. and Fig. 3. |Water use fell. |45 sites helped. |eBay did not.",
        "The board said no. |Staff agreed.",
        "We cut emissions. |bp will cut more.",
        "Gases (e.g. Methane, etc.) fell (see below. It is there) by half. |(So it is.) |Good.",
        "“We did it.” |“Why?” she asked. |Nobody knew! |Did they?",
        "1. We train staff. |2. We audit them.",
        "We have two aims: 1. Less water; 2. Less waste.",
        "Item 1A. Risk Factors",
        "Our people ........ 12 Our water . . . . . 14",
        "We report Scope 3. |Suppliers help us. |Visit example.com. |Data is there.",
        "Use fell.[3] |Costs rose.* |Sales held.",
        "It is held by Acme Pte. Ltd. (Singapore) since Jan. 2020.",
        "Output was 40 MWh. |Sites in the EU. |Others too.",
    ],
    "fr": [
        "M. Dupont préside Norvik S.A. depuis 2020. |Il part ! |Et alors ? |Cf. p. 4.",
        "« Nous agissons. » |L’eau, l’air, etc. |Le reste suit l’art. L. 225-102 du code.",
        "MM. Martin et J.-P. Durand siègent. |Émissions en baisse de 4,5 %. |Objectif atteint.",
    ],
    "de": [
        "Am 31. Dezember hatten wir z. B. 5 Mio. Euro. |Das war im 3. Quartal. |Kosten sanken.",
        "Siehe S. 65 ff. |Wir nutzen u. a. Wind bzw. Sonne. |Es gilt Art. 8 Abs. 2 der Regel.",
        "„Wir handeln.“ |Das war 2023. |Mitarbeiter halfen.",
    ],
    "es": ["El Sr. García dirige Acme S.A. desde 2020. |¿Por qué? |Véase la pág. 4."],
    "it": ["Il dott. Rossi applica il D.Lgs. 254/2016 e l’art. 3. |La Acme S.p.A. cresce."],
    "pt": ["A Sra. Silva dirige a Acme Ltda. desde 2020. |Reduzimos o consumo."],
    "nl": ["Acme N.V. gebruikt o.a. Wind en ca. 40 ton. |We besparen water."],
    "sv": ["Vi använder bl.a. Vind. |Utsläppen minskade."],
    "pl": ["W 2023 r. zużycie spadło o 5 tys. ton. |Emisje spadły."],
    "ru": ["Мы сократили выбросы. |Расход воды снизился."],
    "zh": [
        "我們減少了排放。|他說：「很好。」|然後走了！|真的？|是的。",
        "Acme Inc. 减排4.5%。|“我们做到了。”|用水（见附录。第3页）下降。",
        "他说“减排！”的口号很好。|We did. |It works.",
        '我们减排。|"绿色"是目标。',
    ],
}


@pytest.mark.parametrize(
    ("language", "marked"), [(language, one) for language in CASES for one in CASES[language]]
)
def test_sentences_begin_at_the_bars(language, marked):
    text = marked.replace("|", "")
    cuts = [0, *sentence_starts(text, language), len(text)]
    assert "|".join(text[start:end] for start, end in pairwise(cuts)) == marked


@pytest.mark.parametrize(
    "piece", [".", ". ", "1. ", "1.1", "A. ", "(ab. ", "Ab. ", '。"', "Inc. X"]
)
def test_long_runs_take_linear_time(piece):
    began = time.process_time()
    sentence_starts(f"We list {piece * 30_000} and end.")
    assert time.process_time() - began < 2


@given(st.text('Aab1 .!?。」"()\n', max_size=40), st.sampled_from(["en", "de", "zh", "und", "xx"]))
def test_starts_rise_and_lie_inside_the_text(text, language):
    cuts = [0, *sentence_starts(text, language), len(text) or 1]
    assert all(start < end for start, end in pairwise(cuts))
