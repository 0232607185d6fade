from turnorder_apps.cli import main

main()
