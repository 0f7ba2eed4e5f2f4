"""The stock sets of English and Spanish words. Each word has an emoji above it."""

from functools import cache
from typing import Final

from game.core.questions import Question

# Each line has an emoji, its English and its Spanish. After a slash comes another right answer.
_VOCABULARY: Final = {
    "animals": """
        🐶 dog perro
        🐱 cat gato
        🐴 horse caballo
        🐮 cow vaca
        🐷 pig cerdo
        🐑 sheep oveja
        🐔 hen/chicken gallina
        🦆 duck pato
        🐰 rabbit conejo
        🐭 mouse ratón
        🐟 fish pez
        🐦 bird pájaro
        🐸 frog rana
        🐍 snake serpiente
        🐢 turtle/tortoise tortuga
        🐻 bear oso
        🦁 lion león
        🐵 monkey mono
        🐘 elephant elefante
        🐺 wolf lobo
        🦊 fox zorro
        🐳 whale ballena
        🐝 bee abeja
        🦋 butterfly mariposa
    """,
    "colours": """
        🔴 red rojo
        🟠 orange naranja/anaranjado
        🟡 yellow amarillo
        🟢 green verde
        🔵 blue azul
        🟣 purple morado/violeta
        🟤 brown marrón/café
        ⚫ black negro
        ⚪ white blanco
        🌸 pink rosa/rosado
        🐘 grey/gray gris
        🥇 gold dorado
    """,
    "food": """
        🍎 apple manzana
        🍌 banana plátano/banana
        🍊 orange naranja
        🍐 pear pera
        🍓 strawberry fresa/frutilla
        🍇 grapes uvas
        🍉 watermelon sandía
        🍋 lemon limón
        🥕 carrot zanahoria
        🍅 tomato tomate
        🥔 potato patata/papa
        🧅 onion cebolla
        🌽 corn maíz
        🍞 bread pan
        🧀 cheese queso
        🥚 egg huevo
        🥛 milk leche
        🍚 rice arroz
        🍗 chicken pollo
        🍲 soup sopa
        🍯 honey miel
        🍪 biscuit/cookie galleta
        🍰 cake pastel/tarta
        💧 water agua
    """,
}
_NUMBERS: Final = {
    "en": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty",
    "es": "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciséis diecisiete dieciocho diecinueve veinte",
}
_KEYCAPS: Final = (*(f"{digit}\ufe0f\u20e3\n" for digit in range(1, 10)), "🔟\n", *[""] * 10)

# Each word is what a voice calls its emoji. Its wrong letters look or sound like its first one,
# or are heard later in the word.
_FIRST_LETTERS: Final = {
    "en": "🐜 ant eun, 🍌 banana dpn, 🐈 cat kst, 🐕 dog bpg, 🦆 duck bpk, 🥚 egg aig, "
    "🐟 fish vts, 🐐 goat jkt, 🐎 horse nrs, 🔑 key cqe, 🦁 lion iyn, 🐒 monkey nwk, 👃 nose mus, "
    "🐙 octopus aup, 🐖 pig bqg, 🐇 rabbit wlb, 🌞 sun czn, 🐅 tiger dfg, ☔ umbrella anm, "
    "🎻 violin fwb, 🍉 watermelon mvy, 🦓 zebra sxb",
    "es": "🐝 abeja eoh, 🐋 ballena vdp, 🐎 caballo kqs, 🐬 delfín btp, 🐘 elefante alh, "
    "🍓 fresa rtj, 🐈 gato jcq, 🥚 huevo ugw, 🦒 jirafa ghy, 🐨 koala cqo, 🦁 león eir, "
    "🐒 mono nwo, 👃 nariz mñu, 🐻 oso hus, 🦆 pato bqd, 🐸 rana lnd, 🌞 sol czo, 🍅 tomate dfm, "
    "🍇 uvas hov, 🐄 vaca bfu, 🥕 zanahoria sca",
}


@cache
def vocabulary(topic: str, asked_in: str) -> tuple[Question, ...]:
    """A question borrows its wrong answers from the topic's other words."""
    questions = []
    for line in _VOCABULARY[topic].strip().splitlines():
        emoji, *words = line.split()
        asked, answers = (word.split("/") for word in (words if asked_in == "en" else words[::-1]))
        questions.append(Question(f"{emoji}\n{asked[0]}", tuple(answers)))
    return tuple(questions)


@cache
def numbers(asked_in: str) -> tuple[Question, ...]:
    """A child mixes up neighbours, such as seis and siete, and three with thirteen."""
    answers = _NUMBERS["es" if asked_in == "en" else "en"].split()
    return tuple(
        Question(
            _KEYCAPS[index] + word,
            (answers[index],),
            tuple(answers[other % 20] for other in (neighbour, index + 10, neighbour + 10)),
        )
        for index, word in enumerate(_NUMBERS[asked_in].split())
        for neighbour in [index + 1 if index % 2 else index - 1]
    )


@cache
def first_letters(language: str) -> tuple[Question, ...]:
    entries = map(str.split, _FIRST_LETTERS[language].split(","))
    return tuple(
        Question(f"{emoji}\n_{word[1:]}", (word[0],), tuple(wrong))
        for emoji, word, wrong in entries
    )
