add_executable(affect-experiments ax.c chart.c findings.c lab.c main.c plant.c tower.c
               ../cli/cli.c ../cli/help.c ../cli/moment.c ../cli/print.c ../cli/os/linux.c)
target_link_libraries(affect-experiments PRIVATE affect_client af_yaml)
