from focdle.cli import main

main()
