"""The page's commands and its Python, as a reader would try them."""

from manual import DOCS, blocks, commands
from terminal import terminal_in
from test_manual import fits

PAGE = DOCS / "engines/dialogue.md"


def test_the_page_works(tmp_path):
    with terminal_in(tmp_path) as terminal:
        terminal.install_python_sdk()
        for block in blocks(PAGE):
            if block.file:
                (tmp_path / block.file).write_text(block.text, "utf-8")
            elif block.language == "yaml":
                (tmp_path / "example.yaml").write_text(block.text, "utf-8")
                assert terminal.run("affect check example.yaml")[0] == 0
            for command, shown in commands(block):
                status, printed = terminal.run(command)
                assert status == 0 and (shown is None or fits(shown, printed)), printed
