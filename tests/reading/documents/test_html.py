import pytest

from esglean import InputError

BREAK = '<hr style="page-break-after:always"/>'


def table(*rows):
    cells = ("".join(c if c[:2] == "<t" else f"<td>{c}</td>" for c in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def test_a_company_page_is_read_without_its_site(read):
    units = read(
        """<!DOCTYPE html><title>Acme</title><style>.gone{display:none}</style>
        <body class="has-cookie-bar"><header><a href="/">Home</a></header><nav>Menu</nav>
        <div id="cookie-banner"><p>We use cookies.</p></div><script>let a = "<p>x</p>"</script>
        <main><h1>Report</h1><h2>Water</h2><p>We used 40 m<sup>3</sup> by 2030<sup>1</sup>. CO<sub>2
        </sub>fell.<p hidden>No.<p class="gone">No.<p>We did this:
        <ul><li>Meters<ul><li>Smart ones</ul><li>Pipes</ul></main><footer>Imprint</footer>"""
    ).units
    assert [(unit.text, unit.lead_in) for unit in units[2:]] == [
        ("We used 40 m3 by 2030.", None),
        ("CO2 fell.", None),
        ("We did this:", None),
        ("Meters", 4),
        ("Smart ones", 5),
        ("Pipes", 4),
    ]
    assert units[-1].section == ("Report", "Water")


def test_a_filing_has_pages_labels_and_styled_headings(read):
    top = '<div><a href="#toc">Table of Contents</a></div>'
    contents = table(*([f'<a href="#i{n}">Item {n}</a>', "Topic", f"{n}"] for n in (3, 4, 9)))
    report = read(
        f"""<html><div style="display:none"><ix:header>0001045810</ix:header></div>{contents}
        <div><span style="font-weight:700">Item 1. Business</span></div><div><b>Water</b></div>
        <div>We had <ix:nonFraction>1,200</ix:nonFraction> staff. We cut the use of</div>
        <div>Acme Form 10-K | 7</div>{BREAK}{top}<div>water by half. It was hard.</div>
        <div>Acme Form 10-K | 8</div>{BREAK}{top}<div>We go on.</div>
        <div>Acme Form 10-K | 9</div>{BREAK}</html>"""
    )
    assert report.page_count == 3
    assert [(unit.page, unit.page_label, unit.text) for unit in report.units[2:]] == [
        (1, "7", "We had 1,200 staff."),
        (1, "7", "We cut the use of water by half."),
        (2, "8", "It was hard."),
        (3, "9", "We go on."),
    ]
    assert report.units[-1].section == ("Item 1. Business", "Water")


def test_signs_join_their_figures_and_spacer_columns_go(read):
    years = ["", '<td colspan="3">2023</td>', "", '<td colspan="3">2022</td>']
    rows = [
        ["Fines", "$", "(12", ")", "", "$", "9", ""],
        ["Women", "", "41", "%", "", "", "39", "%"],
    ]
    report = read(f"<p>Table 1: Results</p>{table(years, *rows)}<p>(1) Restated.</p>")
    cells = [[(c.text, c.column, *c.headers) for c in unit.cells] for unit in report.units[2:4]]
    assert cells == [
        [("Fines", 0), ("$(12)", 1, "2023"), ("$9", 2, "2022")],
        [("Women", 0), ("41%", 1, "2023"), ("39%", 2, "2022")],
    ]
    assert report.tables[0].caption == "Table 1: Results"
    assert report.tables[0].footnotes == ("(1) Restated.",)


def test_a_label_that_spans_rows_is_in_each_and_a_unit_column_stays(outline):
    head = ["<th>Scope</th>", "<th>Method</th>", "<th>Unit</th>", "<th>2023</th>"]
    rows = [['<td rowspan="2">Scope 2</td>', "Market", "$", "10"], ["Location", "%", "20"]]
    assert outline(table(head, *rows))[1:] == [
        "row: Scope 2 Market $ 10",
        "row: Scope 2 Location % 20",
    ]


def test_layout_and_bullet_tables_are_prose(outline):
    inner = "<h2>Water</h2><p>We cut use. We did:</p>" + table(["", "•", "Fit meters."])
    assert outline(table([inner, "<p>We thank staff.</p>"])) == [
        "heading: Water",
        "sentence: We cut use.",
        "sentence: We did:",
        "bullet: Fit meters.",
        "sentence: We thank staff.",
    ]


@pytest.mark.parametrize(
    "between",
    [
        *("<div>" * 5000, "<table><tr><td>" * 2000, "<b><font>" * 3000, "</div>" * 3000),
        *("<!-- ", "<nav><a href=/></a>", "<title>", "<script>a", "</body></html>", "<script/>"),
    ],
    ids=lambda between: between[:12],
)
def test_unclosed_tags_and_deep_nesting_lose_nothing(outline, between):
    found = outline(f"<html><body><p>We cut water.</p>{between}<p>We cut waste.</p>")
    assert found == ["sentence: We cut water.", "sentence: We cut waste."]


def test_an_entity_is_never_loaded(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("Elsewhere")
    doctype = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    assert "Elsewhere" not in str(read(f"{doctype}<html><p>We cut &x; water.</p></html>").units)


def test_a_cut_off_page_warns_and_an_empty_one_fails(read):
    assert "cut off" in read('<html><p>We cut water.</p><div style="col').warnings[0].message
    with pytest.raises(InputError, match=r"no text in it.*browser"):
        read('<html><div id="app"></div><script>run()</script></html>')


def test_a_raised_power_of_ten_before_a_unit_is_kept(read):
    report = read("<p>Water (in 10<sup>3</sup> m<sup>3</sup>) at our top 10<sup>3</sup> sites.</p>")
    assert [unit.text for unit in report.units] == ["Water (in 10^3 m3) at our top 10 sites."]
