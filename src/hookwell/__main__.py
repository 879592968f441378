from hookwell.cli import app

app(prog_name="hookwell")
