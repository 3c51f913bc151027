from tallybones.site.command import main

main()
