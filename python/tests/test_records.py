import pickle
from pathlib import Path

import pytest

import guti
from guti.records import Comment, Record

EXAMPLES = Path(__file__).parents[2] / "crates/guti-records/tests"
PGN, OGN = ((EXAMPLES / name).read_text() for name in ("example.pgn", "example.ogn"))


@pytest.mark.parametrize("name", ["example.pgn", "example.ogn"])
def test_a_record_is_the_command_lines_and_is_written_back(name, cli, tmp_path):
    [record] = guti.records.load(EXAMPLES / name)
    [listed] = cli.json("records", EXAMPLES / name)
    assert (list(record.moves), record.tags, record.state.position) == (
        listed["moves"],
        listed["tags"],
        listed["position"],
    )
    assert record.game == guti.load(EXAMPLES / name)
    guti.records.dump(pickle.loads(pickle.dumps(record)), tmp_path / name)
    assert (tmp_path / name).read_text() == (EXAMPLES / name).read_text()
    with pytest.raises(FileExistsError):
        guti.records.dump(record, tmp_path / name)


def test_a_faulty_game_is_reported_and_the_others_open():
    with pytest.warns(UserWarning, match="1 of the games could not be opened"):
        records = guti.records.loads("\n".join([PGN, PGN.replace("89(24)", "89(26)"), OGN]))
    assert [record.number for record in records] == [1, 3]
    assert records.faults[0].startswith("game 2, move 7, line 17")
    with pytest.raises(ValueError, match="Name it with `game=`"):
        guti.records.loads("1. h1 b2 0-1")
    [record] = guti.records.loads("1. h1 b2 0-1", game="tapata")
    assert record.result == {"winner": "2", "reason": "resignation"} and record.state.legal_moves()
    assert guti.records.dumps(record).endswith("1. h1 b2 0-1\n")
    assert guti.records.loads(PGN, reading="evidence")[0].game == guti.load("toguz-kumalak")
    assert guti.records.loads(OGN, game=guti.load("oware"))[0].game == guti.load("oware")


def test_a_game_that_is_played_here_can_be_written():
    state = (
        guti.load("oware", reading="playstrategy").start("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S").play("F").play("f")
    )
    text = guti.records.dumps(Record(state, {"P1": "Ama"}, [Comment(1, "bold")]), format="playstrategy")
    assert text == '[P1 "Ama"]\n[Variant "Oware"]\n[Result "*"]\n\n1. f1c2 { bold } a2d1 *\n'
    assert [each.state for each in guti.records.loads(guti.records.dumps([state, state]))] == [state, state]
    with pytest.raises(ValueError, match="Choose `ogn`"):
        guti.records.dumps(state, format="baghchal")
    with pytest.raises(ValueError, match="may be 2 at most"):
        guti.records.dumps(Record(state, comments=[Comment(3, "late")]))
