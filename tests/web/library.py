"""The reports of the workspace that the app's tests use. Each inner list is a page."""

from tests.pdfs import BOLD, text, write_pdf

MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"

_ALDER = [
    [
        "Our Scope 1 greenhouse gas emissions fell by 12% to 48,000 tonnes of CO2e.",
        "We will reach net zero carbon emissions across our operations by 2040.",
        "Freshwater withdrawal fell by 8% to 310,000 cubic metres this year.",
        "We installed a water recycling plant at the northern mill in March.",
        "The plant now treats and reuses 40% of the mill's wastewater.",
        "The annual meeting was held in the town hall on a Tuesday.",
    ],
    [
        "The lost time injury rate of our employees fell to 0.4 per million hours worked.",
        "We trained 1,200 employees in workplace health and safety.",
        "We recycled 82% of our waste and sent less of it to landfill.",
        "The board has nine directors, of whom six are independent.",
    ],
]
_BIRCH = [
    [
        "We cut our carbon emissions by 20% by moving the fleet to electric trucks.",
        "Water consumption at our depots rose to 52,000 cubic metres.",
        "We aim to halve our water use in water-stressed regions by 2030.",
        "Solar panels on our warehouses supplied 30% of our electricity.",
    ],
    [
        "All employees completed training on bribery and corruption.",
        "We donated 200,000 euros to charities in our local communities.",
        "Our head office moved to a new address in the spring.",
    ],
]
_CEDAR = [
    [
        "The café in our brewery reduced its water consumption by 15%.",
        f"Wastewater discharge {MARKUP} is treated before it reaches the river.",
        "Greenhouse gas emissions from our boilers were 9,100 tonnes of CO2e.",
        "Women hold 44% of our management positions.",
    ]
]
_ALDER_BEFORE = [
    [
        "Our Scope 1 greenhouse gas emissions were 54,500 tonnes of CO2e.",
        "Freshwater withdrawal was 337,000 cubic metres.",
        "There were no fatalities among our employees or contractors.",
    ]
]

# File name: company, year, sector, pages. They are added in this order, so their ids are 1 to 4.
REPORTS = {
    "alder-2024.pdf": ("Alder Paper", 2024, "Materials", _ALDER),
    "alder-2023.pdf": ("Alder Paper", 2023, "Materials", _ALDER_BEFORE),
    "birch-2024.pdf": ("Birch Freight", 2024, "Transport", _BIRCH),
    "cedar-2024.pdf": ("Cedar Brewing", 2024, "Food", _CEDAR),
}


def write_report(path, pages):
    def drawn(number, sentences):
        heading = text(60, 90, ("Our environment", "Our people")[number % 2], 16, BOLD)
        return [heading, *(text(60, 130 + 34 * at, one) for at, one in enumerate(sentences))]

    return write_pdf(path, *(drawn(number, page) for number, page in enumerate(pages)))
