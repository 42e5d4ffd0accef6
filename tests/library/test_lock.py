from pathlib import Path

from pacsym.cli import main


def test_the_library_states_what_its_lock_file_records(capsys):
    """After a change that is meant, run `pacsym lock` at the root."""
    status = main(["diff", "--lock", str(Path(__file__).parents[2] / "pacsym.lock")])
    assert status == 0, "".join(capsys.readouterr())
