import pytest

from esglean.workspace.news.names import Finder

NAMES = [
    *("Alder Mills, Inc.", "Alder", "Société Céleste S.A.", "Birch & Vane plc", "L'Orvane", "KTB"),
    *("Next plc", "Target Corporation", "Waste Management", "Sparrow Ltd"),
    *("天岳電子股份有限公司", "天岳電子材料", "統一", "青"),
]
FINDER = Finder(enumerate(NAMES))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ALDER MILLS fined", ["Alder Mills, Inc."]),
        ("Alder's chief met Alder Mills.", ["Alder", "Alder Mills, Inc."]),
        ("Ask Alder. Mills are closing.", ["Alder"]),
        ("La Societe céleste et l’Orvane", ["Société Céleste S.A.", "L'Orvane"]),
        ("Birch and Vane, and KTB", ["Birch & Vane plc", "KTB"]),
        ("Next plc cuts jobs", ["Next plc"]),
        ("Target recalls toys", ["Target Corporation"]),
        ("Shoppers stayed away from Target last week.", ["Target Corporation"]),
        ("Waste Management fined for a leak", ["Waste Management"]),
        ("Sparrow opens a plant", ["Sparrow Ltd"]),
        ("據報天岳電子排放超標", ["天岳電子股份有限公司"]),
        ("天岳電子材料停工", ["天岳電子材料"]),
        ("統一表示將減塑，KTB跟進", ["統一", "KTB"]),
        ("統一(1216)減塑", ["統一"]),
    ],
)
def test_it_finds(text, names):
    assert [NAMES[one] for one in FINDER.find(text)] == names


@pytest.mark.parametrize(
    "text",
    [
        "Alderman Smith felled an alder by the mills.",
        "Next year, the target is better waste management.",
        "Firms Miss Climate Target As Waste Management Costs Soar",
        "The Science Based Target Initiative met.",
        "Sparrow numbers fall. The house sparrow is rare.",
        "The ktb file and Ktb.",
        "各國統一標準，青年參與",
        "今天，岳電子",
    ],
)
def test_everyday_words_are_no_companies(text):
    assert FINDER.find(text) == {}
