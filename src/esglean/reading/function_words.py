"""The commonest words of each language: they tell which it is, and where a sentence may begin."""


def _sets(**words: str) -> dict[str, frozenset[str]]:
    return {language: frozenset(listed.split()) for language, listed in words.items()}


FUNCTION_WORDS = _sets(
    en="""the and of to in a for is on as our we with that are by from this have its were which
        was has be at or an it their these will been not also such other through""",
    fr="""de la le les des et en du à un une dans pour sur par au aux est sont qui que ou ses son
        sa ce ces cette nous nos notre avec plus ont été être leur leurs il elle pas ne se ainsi
        avons""",
    de="""der die das und in den von zu mit für im des dem ist sind auf wir ein eine einer einen
        werden wird auch bei als sich nicht unsere unserer durch aus zur zum über sowie haben""",
    es="""de la el los las y en del a un una para por con que se al es son su sus como más lo o
        este esta ha han nuestro nuestra nuestros sobre entre también hemos nuestras""",
    it="""di e il la le i gli in del della delle dei degli a al alla ai un una per con che è sono
        da dal nel nella si non anche più ha lo ed sul sulla come abbiamo nostri""",
    pt="""de a o os as e em do da dos das no na nos nas um uma para por com que se ao à é são foi
        seu sua não mais como pelo pela também nosso nossa nossos""",
    nl="""de het een en van in op te voor met dat die is zijn aan we wij onze ons door om ook als
        bij worden wordt naar uit niet hebben heeft deze dit over tot""",
    ca="""de la el els les i en del dels a un una per amb que es al als és són seu seva més
        aquest aquesta ha han també com""",
    ro="""de și şi în a la cu din pe pentru care este sunt un o al ale prin să au fost mai sau""",
    sv="""och i att av för som på är med en ett till det den de har vi om vår våra inom från
        även inte ska kan under""",
    da="""og i at af for som på er med en et til det den de har vi om vores fra også ikke skal
        kan blev mellem ud efter""",
    no="""og i å av for som på er med en et til det den de har vi om vår våre fra også ikke skal
        kan ble mellom ut etter""",
    fi="""ja on että sekä myös ei ovat oli tai se joka jotka kanssa mukaan vuonna kuin sen
        olemme aikana lisäksi""",
    pl="""i w z na do się o że jest są oraz przez dla od po nie to jak które który roku lub a""",
    cs="""a v se na s z do o že je jsou pro k ve které který jako od po ze také jsme roce i""",
)

# With a capital, these begin a sentence and are no part of a name.
_OPENERS = _sets(
    en="""he she they there those here however during since when while where if although because
        but so all each both some many most more any no after before over under among between
        according additionally furthermore moreover today now see please what how why you your
        his her my i together following based therefore thus finally overall meanwhile about""",
    fr="""l d c s n qu ils elles on cet cela celui celle ceux afin depuis lors mais si enfin
        cependant toutefois chaque tous toutes tout après avant selon grâce outre puis voir""",
    de="""er sie es ich diese dieser dieses dies dabei dazu daher damit darüber deshalb zudem
        außerdem so seit nach vor um am an unser unter wenn da denn aber doch alle weitere hier
        insgesamt siehe dafür davon neben während bis""",
    es="""estos estas esto además asimismo durante desde sin pero si cada todos todas así según
        tras nuestras no""",
    it="""l questo questa questi queste tale tali inoltre nell nei nelle tra durante infine ma se
        ogni tutti noi ciò all alle""",
    pt="""este esta estes estas esse essa isso além durante desde mas cada todos nós assim""",
    nl="""daarnaast daarom daarbij hierbij er hij zij ze maar sinds tijdens alle zo na zie""",
)
SENTENCE_OPENERS = {
    language: words | _OPENERS.get(language, frozenset())
    for language, words in FUNCTION_WORDS.items()
}
