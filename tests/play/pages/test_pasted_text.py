"""Codes, links, names and socket frames, both as people paste them and as random text."""

import json
import random
import unicodedata
from unittest.mock import patch
from urllib.parse import urlencode

import pytest

from game.common import codes, fields, identity, names
from game.common.codes import LONGEST_TEXT, new_code, read_code, read_seat_token, spaced
from game.common.errors import RefusedError
from game.common.names import NAME_LENGTH
from game.models import DrawnBoard
from game.play import protocol
from game.play.forms.seats import JoinForm
from tests.support.people import Person, table
from tests.support.stored import read

EXAMPLES = 1000
TOKEN = "1." + "aB3_-" * 8 + "xyz"
PIECES = [
    *("/g/", "/seat/", "#", "1.", ".", "-", "_", " ", "\n", "\0", "%", "=", "&", ":", "after="),
    *(
        "CDFH",
        "34jk",
        "７９ＭＮ",
        TOKEN,
        TOKEN[:-1],
        "Ana",
        "ß",
        "ﷺ",
        "٣",
        "9" * 50,
        "😀",
        "\ud800",
    ),
    *"\u00a0\u0301\u0301\u0489\u200b\u200d\u202a\u202c\u202e\u2800\u3000\u3164\ufe0f",
]


def random_texts():
    chance = random.Random(1)
    for _ in range(EXAMPLES):
        pieces = [*chance.sample(PIECES, 5), chr(chance.randrange(0x110000))]
        yield "".join(chance.choices(pieces, k=chance.randrange(25)))


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


@pytest.mark.django_db
class TestAsPeoplePasteIt:
    @pytest.mark.parametrize("tail", ["/)", "/,", "/.", "/).", ")", "/%E2%80%8B", "/%20"])
    def test_a_link_with_the_end_of_its_sentence_opens_the_game(self, client, tail):
        code, *_ = table(2)
        assert client.get(f"/g/{code}{tail}", follow=True).context["game"].code == code

    def test_a_code_is_found_in_a_sentence_and_in_full_width_letters(self, client):
        code, *_ = table(2)
        for typed in (f"Code: {spaced(code)}", f"«{spaced(code)}», ¡ven!", full_width(code)):
            assert client.post("/find/", {"code": typed}).url == f"/g/{code}/"

    @pytest.mark.parametrize(
        "pasted",
        [
            "code{0}",
            "{0}thanks",
            "TV{1}ty",
            "not CDFH 34JK 79MN but {1}",
            "x.org/g/CDFH34JK79MN/ is gone, so try x.org/g/{0}/",
        ],
    )
    def test_the_code_that_exists_is_found_among_other_letters(self, client, pasted):
        code, *_ = table(2)
        board = DrawnBoard.objects.create(side=5, jumps=[]).code
        questions = client.post("/questions/", {"title": "Sums", "text": "1 + 1;2\n2 + 2;4"}).url
        for address in (f"/g/{code}/", f"/b/{board}/", questions):
            wanted = address.split("/")[2]
            typed = pasted.format(wanted, spaced(wanted))
            assert client.post("/find/", {"code": typed}).url == address

    def test_a_private_link_is_found_inside_a_redirect(self):
        code, ana, _ = table(2)
        address = f"/seat/{code}/#{ana.link(code)}"
        wrapped = f"https://mail.example/?{urlencode({'url': f'http://x.org{address}'})}&id=7"
        assert Person().post("/find/", {"code": wrapped}).url == address

    @pytest.mark.parametrize(
        "pasted", ["{0}.", "({0})", "{0:.20}http://x.org/seat/A/#{0}", "{0:.44}{0}", " {0}\n"]
    )
    def test_a_private_link_is_found_among_other_text(self, pasted):
        code, ana, _ = table(2)
        tablet, token = Person(), ana.link(code)
        text = pasted.format(token)
        found = tablet.post("/find/", {"code": f"http://x.org/seat/{code}/#{text}"})
        assert found.url == f"/seat/{code}/#{token}"
        assert (tablet.claims(code, text), tablet.seats(code)) == (302, [1])

    @pytest.mark.parametrize(
        ("typed", "kept"),
        [
            ("\u200b", ""),
            ("\u3164", ""),
            ("\u2800", ""),
            ("\u200b \u2800\u200d\ufe0f", ""),
            ("\u202aAna\u202c", "Ana"),
            ("\u2068\u00a0Ana\u3000\u2069", "Ana"),
            ("\u2068Ana\u2069 \u2068Ruiz\u2069", "Ana Ruiz"),
            ("\u202aAna\u202c-\u202dLuz\u202c", "Ana-Luz"),
            ("\u2068山田\u2069\u2068花子\u2069", "山田花子"),
            ("\u200f\u202bليلى\u202c \u200eB\u200e", "ليلى B"),
            (" ".join(["\u2066\u200eAna\u2069"] * 10), " ".join(["Ana"] * 10)),
            ("A" + "\u0301" * 39, "A" + "\u0301" * names.MOST_MARKS),
            ("A" + "\u0301\u200d" * 19, "A" + "\u0301\u200d" * names.MOST_MARKS),
            ("Nguye\u0302\u0303n", "Nguye\u0302\u0303n"),
            ("श्रीमती", "श्रीमती"),
        ],
    )
    def test_a_name_loses_only_what_nobody_meant(self, typed, kept):
        assert read(Person().create(name=typed)).seats[0].name == kept


class TestAnyText:
    def test_a_code_or_a_token_is_well_formed_or_absent(self):
        for text in random_texts():
            code, token = read_code(text), read_seat_token(text)
            assert code is None or (len(code) == codes.LENGTH and set(code) <= set(codes.ALPHABET))
            assert len(token) in {0, len(TOKEN)}
            assert identity.browser_in({identity.PLAYER_COOKIE: text}) is None

    def test_one_text_tries_only_a_few_codes(self):
        text = " ".join(new_code() for _ in range(100))
        assert len(codes.possible_codes(text)) == codes.MOST_CANDIDATES

    def test_a_link_is_read_whatever_follows_it(self):
        for text in random_texts():
            code = new_code()
            assert read_code(f"https://example.org/g/{code}/{text}") == code

    def test_a_name_is_refused_or_fit_to_store_and_show(self):
        forms = [JoinForm({"name": text}) for text in random_texts()]
        accepted = {form.cleaned_data["name"] for form in forms if form.is_valid()}
        assert EXAMPLES / 10 < len(accepted) < EXAMPLES
        for name in accepted:
            assert len(name) <= NAME_LENGTH
            assert name.encode().decode().strip() == name == names.tidy(name)
            assert not set(name) & set("\0\n\u202a\u202c\u202e")

    def test_a_frame_is_understood_or_refused(self):
        chance, understood = random.Random(1), set()
        kinds = ["ping", "roll", "react", "watching", "hidden"]
        for text in random_texts():
            values = [text, None, True, -1, 0, 1.5, 10**30, [], {}, ["heart"], "heart"]
            message = {key: chance.choice(values) for key in ("after", "reaction", "shown")}
            whole = json.dumps({"type": chance.choice([*kinds, *values[:2]]), **message})
            for frame in (text, whole, whole[: chance.randrange(len(whole))] + text):
                try:
                    read = protocol.read_message(frame)
                except RefusedError:
                    continue
                understood |= {(type(read).__name__, *map(type, read))}
            assert protocol.read_cursor(text.encode(errors="surrogatepass")) >= 0
        assert understood == {
            ("Ping",),
            ("RollRequest", int, dict),
            ("Reaction", str),
            ("Watching", int),
            ("Watching", type(None)),
        }


@pytest.mark.django_db
@pytest.mark.parametrize("filler", ["/seat/", "C ", "1.", "\u0301\u0316", "ﷺ"])
def test_only_the_start_of_a_huge_field_is_looked_at(filler):
    code, ana = table(1, seats=3)
    huge = f"/g/{code}" + filler * 50_000
    with (
        patch.object(unicodedata, "normalize", wraps=unicodedata.normalize) as normalize,
        patch.object(codes, "_WORD", wraps=codes._WORD) as words,
        patch.object(fields, "tidy", wraps=names.tidy) as tidy,
    ):
        ana.post("/find/", {"code": huge})
        ana.post("/games/", {"board": huge, "name": huge})
        ana.post(f"/g/{code}/local/", {"name": huge})
        ana.claims(code, huge)
    read_closely = [*normalize.call_args_list, *words.findall.call_args_list, *tidy.call_args_list]
    assert max(len(call.args[-1]) for call in read_closely) == LONGEST_TEXT
