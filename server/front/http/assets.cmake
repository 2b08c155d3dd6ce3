# The inspector's files, and Debian's Chart.js, become part of the daemon.
find_file(CHART_JS NAMES chart.umd.js chart.min.js PATHS /usr/share/javascript/chart.js
          /usr/share/nodejs/chart.js/dist REQUIRED DOC "Chart.js as a UMD script")
file(GLOB assets CONFIGURE_DEPENDS inspector/*.html inspector/*.css inspector/*.js inspector/*.svg)

set(type_.html "text/html; charset=utf-8")
set(type_.css "text/css; charset=utf-8")
set(type_.js "text/javascript; charset=utf-8")
set(type_.md "text/markdown; charset=utf-8")
set(type_.svg "image/svg+xml")
set(type_.yaml "application/yaml; charset=utf-8")
list(APPEND assets ${PROJECT_SOURCE_DIR}/docs/constants.md) # Says what each constant sets.
list(APPEND assets ${PROJECT_SOURCE_DIR}/deploy/scenes/village.yaml) # The sample world.
set(embedded "")
set(rows "")
foreach(file IN LISTS assets CHART_JS)
  cmake_path(GET file FILENAME name)
  if(file STREQUAL CHART_JS)
    set(name chart.js)
  endif()
  cmake_path(GET name EXTENSION LAST_ONLY extension)
  string(MAKE_C_IDENTIFIER "af_asset_${name}" symbol)
  string(APPEND embedded "AF_EMBED(${symbol}, \"${file}\");\n")
  string(APPEND rows "    {\"/${name}\", \"${type_${extension}}\", ${symbol}},\n")
endforeach()

set(assets_source ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
file(CONFIGURE OUTPUT ${assets_source} @ONLY CONTENT
     "#include \"server/front/http/assets.h\"\n\n@embedded@\nconst af_asset af_assets[] = {\n@rows@    {0}};\n")
set_source_files_properties(${assets_source} PROPERTIES OBJECT_DEPENDS "${assets};${CHART_JS}")
