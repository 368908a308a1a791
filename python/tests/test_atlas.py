from xml.etree import ElementTree

import pytest

import guti


def test_the_atlas_gives_what_the_command_does(cli):
    def printed(words):
        return cli.json(*words.split())

    das_gupta = guti.load("kanji-guti", "das-gupta")
    assert guti.atlas.compare("kanji-guti", das_gupta) == printed(
        "compare kanji-guti --other-reading das-gupta"
    )
    assert guti.atlas.relatives("tapata", 3) == printed("relatives tapata --limit 3")
    assert guti.atlas.links("tapata") == printed("relatives tapata --links")
    assert guti.atlas.advice(das_gupta) == printed("advise kanji-guti --reading das-gupta")
    assert guti.atlas.advice_score() == printed("advise --score")
    tree = guti.atlas.tree()
    assert tree == printed("tree")
    assert len(ElementTree.fromstring(tree.svg()).findall("{*}text")) > len(tree["games"])


def test_a_map_selects_as_a_search_does():
    filters = {"country": ["Ethiopia", "India"], "family": "sowing", "area": (0, 30, 30, 90), "sort": "date"}
    found = guti.evidence.map(colour="relay", **filters)
    assert found["records"] == guti.evidence.search(**filters)
    assert {"tapata", "kanji-guti"} <= {game["id"] for game in found["games"]}
    assert len(ElementTree.fromstring(found.svg()).findall("{*}g")) == len(found.csv().splitlines()) - 1
    assert [record["game"] for record in guti.evidence.search(match="tapat* OR nonesuch")] == ["Tapata"]
    with pytest.raises(TypeError, match="no filter `contry`"):
        guti.evidence.map(contry="India")


def test_a_report_ranks_its_runs_by_wear(tmp_path):
    report = guti.study("orissa-one-tiger", vary="hopping", games=300)
    used = report["runs"][1]["measures"]
    rows = [f"{name[8:]},{figure['value']}" for name, figure in used.items() if name.startswith("segment.")]
    (tmp_path / "wear.csv").write_text("\n".join(["segment,wear", *rows]))
    assert report.rank_by_wear(tmp_path / "wear.csv")["ranking"][0]["label"] == "hopping=compulsory"
