def test_print_writes_a_pdf_and_says_what_it_holds(command, tmp_path):
    run = command("print", "-o", tmp_path / "a.pdf", "--tag", "Event=Open", "--duplex")
    assert (run.code, run.out) == (0, "")
    assert "1 sheet on 2 pages" in run.err and "long edge" in run.err
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_shown_template_can_be_printed_from(command, tmp_path):
    (tmp_path / "club.toml").write_text(command("print", "--show-template").out, encoding="utf-8")
    assert command("print", "--template", tmp_path / "club.toml", "-o", tmp_path / "a.pdf").code == 0


def test_a_file_that_is_not_a_logo_is_one_line_and_no_output(command, tmp_path):
    (tmp_path / "logo.png").write_text("not a picture")
    run = command("print", "--logo", tmp_path / "logo.png", "-o", tmp_path / "a.pdf")
    assert run.code == 3
    assert run.err.count("\n") == 1 and "logo.png" in run.err
    assert not (tmp_path / "a.pdf").exists()


def test_a_pgn_files_tags_say_which_game_is_written_out(command, tmp_path):
    (tmp_path / "game.pgn").write_text('[Game "Chinese Chess"]\n\n1. H2-E2 H9-G7 *\n')
    assert command("print", "--from-pgn", tmp_path / "game.pgn", "-o", tmp_path / "a.pdf").code == 0
