from mastermind.cli import main

main()
