"""Which proper names take "the"."""

import re

from regbench.language.en.generation.lexicon import Kind
from regbench.language.en.generation.names import without_legal_form, without_qualifier

_WELL_KNOWN = re.compile(
    r"United (States|Kingdom|Nations|Arab Emirates)( of .*)?|U\.?(S\.?A?|K|N|A\.?E|S\.?S\.?R)\.?"
    r"|EU|Netherlands|Philippines|Bahamas|Maldives|Gambia|Seychelles|Comoros|Vatican|Hague|DRC"
    r"|Alps|Andes|Himalayas|Pyrenees|Rockies|Balkans|Caribbean|Mediterranean|Atlantic|Pacific"
    r"|Arctic|Antarctic|Sahara|Thames|Nile|Rhine|Danube|Seine|Midlands|Highlands|Pentagon|Kremlin"
    r"|Cotswolds|Algarve|Azores|Bronx|Louvre|Treasury|Fed|Bundesbank|Taliban|Eiffel Tower"
    r"|(Middle|Far) East|West (Bank|Indies|Midlands)|White House|(Lake|Peak) District|Ivory Coast"
    r"|BBC|NHS|FBI|CIA|IMF|FDA|IRS|ECB|WHO|SEC|EPA|FTC|FCC|FAA|FCA|CMA|CDC|CPS|CQC|DVLA|DWP|EMA"
    r"|HSE|IAEA|IOC|NBA|NFL|NHL|NIH|NSA|OECD|RAF|RSPCA|RNLI|SNP|TUC|WTO|FA"
    r"|World Bank|Federal Reserve|Red Cross|Senate|Metropolitan Police|National Trust"
    r"|Bank of (England|Japan|Canada|France|Italy|Spain)|(Home|Foreign|Cabinet|Met|Post) Office"
    r"|(Royal|US|U\.S\.|British|Salvation) (Navy|Army|Air Force|Marines|Coast Guard)"
    r"|(European|Soviet|African) Union|(Supreme|High|Crown) Court|(Premier|Champions) League"
    r"|Guardian|Economist|(Financial |New York |Sunday )?Times|Washington Post|Wall Street Journal"
    r"|Daily \w+|Associated Press|.*(Security|Arts|Research|Medical|British|European) Council"
)
_INSTITUTION = re.compile(
    r"(University|Republic|Kingdom|Department|Ministry|Museum|Institute|Church|Court|Office|House"
    r"|Board|Council|Society|Academy|District|Federation|Bureau|Centre|Center|College|Diocese"
    r"|Treaty|Battle) (of|for) .+"
    r"|.+ (Federation|Commission|Committee|Association|Organi[sz]ation|Authority|Agency|Institute"
    r"|Administration|Foundation|Society|Party|Department|Ministry|Parliament|Orchestra|Bureau"
    r"|Central Bank|Reserve Bank|Stock Exchange|Tribunal|Assembly|Ombudsman|Inspectorate|Museum"
    r"|Executive|Regulator|Commissioner|Directorate|Secretariat|Board|Panel|Corps"
    r"|Investigation Branch|Convention|Treaty|Cup|Championships?|Olympics|Prize|Revolution"
    r"|Act(?: \d{4})?)( (of|for|on) .+)?"
    r"|(National|Federal|International|Royal|Central) .*(Service|Office|Board|Court|Union|Fund"
    r"|Gallery|Library|Theatre|College|Academy|Council|Bank|Guard|Trust|Centre|Center)"
    r"( (of|for) .+)?"
)
# A bank or a program can have such a name too, so these count only for a type of public body.
_PUBLIC_BODY = re.compile(r".+ (Office|Service|Alliance|Coalition|League|Union|Fund|Trust)")
_PUBLIC_TYPES = frozenset(
    "agency authority charity department league organisation organization regulator union".split()
)
# Banana Republic and River Island are companies, so these count only where a place may be meant.
_GEOGRAPHICAL = re.compile(
    r"River \w+|(Isle|Gulf|Bay|Sea|Strait) of .+"
    r"|.+ (Republic|Islands|Isles|Ocean|Sea|River|Canal|Desert|Peninsula|Mountains|Empire|Delta)"
)
_TYPES_WITH_ARTICLE = ("river", "sea", "ocean", "desert", "canal")


def takes_article(name: str, kind: Kind = "unknown", stated_type: str = "") -> bool:
    """`kind` and `stated_type` are what the author has said of the name's bearer."""
    name = without_qualifier(name)
    if name.lower().startswith("the ") or without_legal_form(name) != name:
        return False
    if kind == "person":
        return bool(re.match(r"(Duke|Duchess|Earl|Bishop|Archbishop|Prince|Princess) of ", name))
    if stated_type in _TYPES_WITH_ARTICLE or _WELL_KNOWN.fullmatch(name):
        return True
    if stated_type in _PUBLIC_TYPES and _PUBLIC_BODY.fullmatch(name):
        return True
    if _INSTITUTION.fullmatch(name):
        return stated_type not in ("company", "firm", "brand", "retailer", "band")
    return bool(_GEOGRAPHICAL.fullmatch(name)) and kind in ("place", "unknown")
