from regbench.cli.main import main

main(prog_name="regbench")
