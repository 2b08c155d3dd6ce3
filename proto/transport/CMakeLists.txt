find_package(OpenSSL 3 REQUIRED)

add_library(af_transport STATIC transport.c)
target_link_libraries(af_transport PUBLIC af_wire OpenSSL::SSL)
