package locale

import (
	"cmp"

	"golang.org/x/text/language"
)

// ownName returns what a language calls itself, or "".
func ownName(tag language.Tag) string {
	base, _, _ := tag.Raw()
	script, _ := tag.Script()
	return cmp.Or(ownNames[tag.String()], ownNames[base.String()+"-"+script.String()], ownNames[base.String()])
}

// ownNames are those of the Unicode CLDR. The package that has them also names every language in every other,
// which would add over 2 MB to each packed game.
var ownNames = map[string]string{
	"af": "Afrikaans", "agq": "Aghem", "ak": "Akan", "am": "አማርኛ", "ar": "العربية", "as": "অসমীয়া", "asa": "Kipare",
	"ast": "asturianu", "az": "azərbaycan", "az-Cyrl": "азәрбајҹан", "bas": "Ɓàsàa", "be": "беларуская",
	"bem": "Ichibemba", "bez": "Hibena", "bg": "български", "bm": "bamanakan", "bn": "বাংলা", "bo": "བོད་སྐད་",
	"br": "brezhoneg", "brx": "बड़ो", "bs": "bosanski", "bs-Cyrl": "босански", "ca": "català", "ccp": "𑄌𑄋𑄴𑄟𑄳𑄦",
	"ce": "нохчийн", "cgg": "Rukiga", "chr": "ᏣᎳᎩ", "ckb": "کوردیی ناوەندی", "cs": "čeština", "cy": "Cymraeg",
	"da": "dansk", "dav": "Kitaita", "de": "Deutsch", "de-AT": "Österreichisches Deutsch",
	"de-CH": "Schweizer Hochdeutsch", "dje": "Zarmaciine", "dsb": "dolnoserbšćina", "dua": "duálá", "dyo": "joola",
	"dz": "རྫོང་ཁ", "ebu": "Kĩembu", "ee": "Eʋegbe", "el": "Ελληνικά", "en": "English", "en-AU": "Australian English",
	"en-CA": "Canadian English", "en-GB": "British English", "eo": "esperanto", "es": "español",
	"es-419": "español latinoamericano", "es-MX": "español de México", "et": "eesti", "eu": "euskara", "ewo": "ewondo",
	"fa": "فارسی", "fa-AF": "دری", "ff": "Pulaar", "fi": "suomi", "fil": "Filipino", "fo": "føroyskt", "fr": "français",
	"fr-CA": "français canadien", "fr-CH": "français suisse", "fur": "furlan", "fy": "Frysk", "ga": "Gaeilge",
	"gd": "Gàidhlig", "gl": "galego", "gsw": "Schwiizertüütsch", "gu": "ગુજરાતી", "guz": "Ekegusii", "gv": "Gaelg",
	"ha": "Hausa", "haw": "ʻŌlelo Hawaiʻi", "he": "עברית", "hi": "हिन्दी", "hr": "hrvatski", "hsb": "hornjoserbšćina",
	"hu": "magyar", "hy": "հայերեն", "id": "Indonesia", "ig": "Igbo", "ii": "ꆈꌠꉙ", "is": "íslenska", "it": "italiano",
	"ja": "日本語", "jgo": "Ndaꞌa", "jmc": "Kimachame", "ka": "ქართული", "kab": "Taqbaylit", "kam": "Kikamba",
	"kde": "Chimakonde", "kea": "kabuverdianu", "khq": "Koyra ciini", "ki": "Gikuyu", "kk": "қазақ тілі", "kkj": "kakɔ",
	"kl": "kalaallisut", "kln": "Kalenjin", "km": "ខ្មែរ", "kn": "ಕನ್ನಡ", "ko": "한국어", "kok": "कोंकणी", "ks": "کٲشُر",
	"ksb": "Kishambaa", "ksf": "rikpa", "ksh": "Kölsch", "kw": "kernewek", "ky": "кыргызча", "lag": "Kɨlaangi",
	"lb": "Lëtzebuergesch", "lg": "Luganda", "lkt": "Lakȟólʼiyapi", "ln": "lingála", "lo": "ລາວ", "lrc": "لۊری شومالی",
	"lt": "lietuvių", "lu": "Tshiluba", "luo": "Dholuo", "luy": "Luluhia", "lv": "latviešu", "mas": "Maa", "mer": "Kĩmĩrũ",
	"mfe": "kreol morisien", "mg": "Malagasy", "mgh": "Makua", "mgo": "metaʼ", "mk": "македонски", "ml": "മലയാളം",
	"mn": "монгол", "mr": "मराठी", "ms": "Melayu", "mt": "Malti", "mua": "MUNDAŊ", "my": "မြန်မာ", "mzn": "مازرونی",
	"naq": "Khoekhoegowab", "nd": "isiNdebele", "ne": "नेपाली", "nl": "Nederlands", "nn": "nynorsk",
	"nnh": "Shwóŋò ngiembɔɔn", "no": "norsk bokmål", "nus": "Thok Nath", "nyn": "Runyankore", "om": "Oromoo",
	"or": "ଓଡ଼ିଆ", "os": "ирон", "pa": "ਪੰਜਾਬੀ", "pa-Arab": "پنجابی", "pl": "polski", "prg": "prūsiskan", "ps": "پښتو",
	"pt": "português", "pt-PT": "português europeu", "qu": "Runasimi", "rm": "rumantsch", "rn": "Ikirundi", "ro": "română",
	"rof": "Kihorombo", "ru": "русский", "rw": "Kinyarwanda", "rwk": "Kiruwa", "sah": "саха тыла", "saq": "Kisampur",
	"sbp": "Ishisangu", "sd": "سنڌي", "se": "davvisámegiella", "seh": "sena", "ses": "Koyraboro senni", "sg": "Sängö",
	"shi": "ⵜⴰⵛⵍⵃⵉⵜ", "shi-Latn": "Tashelḥiyt", "si": "සිංහල", "sk": "slovenčina", "sl": "slovenščina",
	"smn": "anarâškielâ", "sn": "chiShona", "so": "Soomaali", "sq": "shqip", "sr": "српски", "sr-Latn": "srpskohrvatski",
	"sr-Latn-BA": "srpskohrvatski", "sr-Latn-ME": "srpskohrvatski", "sr-Latn-XK": "srpskohrvatski", "sv": "svenska",
	"sw": "Kiswahili", "sw-CD": "Kingwana", "ta": "தமிழ்", "te": "తెలుగు", "teo": "Kiteso", "tg": "тоҷикӣ", "th": "ไทย",
	"ti": "ትግርኛ", "tk": "Türkmen dili", "to": "lea fakatonga", "tr": "Türkçe", "tt": "татар", "twq": "Tasawaq senni",
	"tzm": "Tamaziɣt n laṭlaṣ", "ug": "ئۇيغۇرچە", "uk": "українська", "ur": "اردو", "uz": "o‘zbek", "uz-Arab": "اوزبیک",
	"uz-Cyrl": "ўзбекча", "vai": "ꕙꔤ", "vai-Latn": "Vai", "vi": "Tiếng Việt", "vun": "Kyivunjo", "wae": "Walser",
	"wo": "Wolof", "xog": "Olusoga", "yav": "nuasue", "yi": "ייִדיש", "yo": "Èdè Yorùbá", "yue": "粵語", "yue-Hans": "粤语",
	"zgh": "ⵜⴰⵎⴰⵣⵉⵖⵜ", "zh": "中文", "zh-Hant": "繁體中文", "zh-Hant-HK": "繁體中文", "zu": "isiZulu",
}
