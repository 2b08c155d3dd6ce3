add_executable(affect-experiments ax.c chart.c findings.c lab.c main.c plant.c tower.c
               ../cli/connection.c ../cli/help.c ../cli/input.c ../cli/moment.c ../cli/options.c
               ../cli/print.c ../cli/os/linux.c)
target_link_libraries(affect-experiments PRIVATE affect_client af_yaml)
