"""Class lists as teachers paste them."""

import pytest

from game.classes import name_lists, short_names
from game.common.errors import RefusedError

FIRST_NAMES = ["Ana", "Ben", "Caro"]
FULL_NAMES = ["Ana Peña", "Ben Li", "Caro de la Cruz"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nBen\nCaro",
        "\ufeff Ana \r\n\r\n\t\r\nBen\u00a0\r\nCaro\r\n",
        "1. Ana\n2) Ben\n3.- Caro\n4.",
        "1 Ana\n2 - Ben\n#3 Caro",
        "• Ana\n- Ben\n*\tCaro",
        "\uf0b7\tAna\n\uf0b7\tBen\n\uf0b7\tCaro",
        "1.\tAna\n2.\tBen\n3.\tCaro",
        "Name\nAna\nBen\nCaro",
        "Class 4B\nStudent name\n-----\nAna\nBen\nCaro",
        "4º A\nAlumnos:\nAna\nBen\nCaro",
        "Ana, Ben, Caro",
        "Ana\N{ARABIC COMMA} Ben\N{ARABIC COMMA} Caro",
        "Ana\N{ARABIC SEMICOLON} Ben\N{ARABIC SEMICOLON} Caro",
        "Ana,\nBen,\nCaro",
        "Ana\tBen\tCaro",
        "1\tAna\t12/03/2019\tF\n2\tBen\t1/4/2019\tM\n\t\t\t\n3\tCaro\t9/9/2018\tF",
        "Ana,ana@example.org\nBen,ben@example.org\nCaro,caro@example.org",
        "Oak School\t\t\nNo.\tPupil\tNotes\n1\tAna\tNut allergy\n2\tBen\t\n3\tCaro\tGlasses\n4\t\t",
        "Parent name;Name\nEva;Ana\nTom;Ben\nLuz;Caro",
    ],
)
def test_a_list_gives_its_names_whatever_is_round_them(text):
    assert name_lists.read(text).names == FIRST_NAMES


@pytest.mark.parametrize(
    "text",
    [
        "Ana\tPeña\nBen\tLi\nCaro\tde la Cruz",
        "Last name\tFirst name\tGender\nPeña\tAna\tGirl\nLi\tBen\tBoy\nde la Cruz\tCaro\tGirl",
        "Nº;Apellidos;Nombre\n1;Peña;Ana\n2;Li;Ben\n3;de la Cruz;Caro",
        "Nom;Prénom\nPeña;Ana\nLi;Ben\nde la Cruz;Caro",
        'First Name,Last Name,ID\nAna,Peña,71\nBen,Li,72\n"Caro","de la Cruz",73',
    ],
)
def test_first_names_and_surnames_are_joined(text):
    assert name_lists.read(text).names == FULL_NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["García López, Ana", "Li, Ben", "Caro"],
        ["Ana", "Ana"],
        ["Pupil 1", "Pupil 2"],
        ["Grady", "Jean-Luc", "O'Neil", "A. J."],
        ["1", "2", "3"],
        ["محمد", "आरव", "李"],
        ['"Bo" Smith', "Ben"],
    ],
)
def test_names_stay_as_they_were_written(names):
    assert name_lists.read("\n".join(names)) == (names, [])


@pytest.mark.parametrize(
    "text",
    ["Ana, Ben, Caro\nDani, Eva, Fay", "Ana\tPeña\tEva\nBen\tLi\tTom", "Ana\tNut allergy\nBen\t"],
)
def test_columns_that_could_be_read_in_two_ways_are_refused(text):
    with pytest.raises(RefusedError, match="which of these columns"):
        name_lists.read(text)


@pytest.mark.parametrize(
    ("name", "other", "parts"),
    [
        ("Alejandro G", "Alejandro M", ("Alejandro ", "G")),
        ("Alejandro García", "Alejandro Gil", ("Alejandro ", "García")),
        ("Alejandro G", "Alejandro", ("Alejandro ", "G")),
        ("Alejandra", "Alejandro", ("Alejandr", "a")),
        ("Alejandro", "Alba", ("Alejandro", "")),
        ("عبدالرحمن", "عبدالرحيم", ("عبدالرحمن", "")),
    ],
)
def test_a_name_on_the_wall_keeps_the_end_that_makes_it_theirs(name, other, parts):
    assert short_names.split(name, [name, other]) == parts
