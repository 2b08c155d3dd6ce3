# The inspector's files, and Debian's Chart.js and d3-force, become part of the daemon.
find_file(CHART_JS NAMES chart.umd.js chart.min.js PATHS /usr/share/javascript/chart.js
          /usr/share/nodejs/chart.js/dist REQUIRED DOC "Chart.js as a UMD script")
find_path(D3_MODULES d3-force/dist/d3-force.min.js PATHS /usr/share/nodejs REQUIRED
          DOC "The folder that holds d3-force and the modules that it needs")
set(d3_modules dispatch quadtree timer force)
file(READ ${D3_MODULES}/d3-force/dist/d3-force.min.js script)
if(script MATCHES "d3-collection") # Before version 2.
  list(PREPEND d3_modules collection)
endif()
set(d3 "")
foreach(module IN LISTS d3_modules)
  set(file ${D3_MODULES}/d3-${module}/dist/d3-${module}.min.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} script)
  string(APPEND d3 "${script}\n;")
endforeach()
set(d3_script ${CMAKE_CURRENT_BINARY_DIR}/d3-force.js)
file(CONFIGURE OUTPUT ${d3_script} @ONLY CONTENT "@d3@")

file(GLOB_RECURSE assets CONFIGURE_DEPENDS inspector/*.html inspector/*.css inspector/*.js
     inspector/*.svg)
list(APPEND assets ${d3_script})

set(type_.html "text/html; charset=utf-8")
set(type_.css "text/css; charset=utf-8")
set(type_.js "text/javascript; charset=utf-8")
set(type_.md "text/markdown; charset=utf-8")
set(type_.svg "image/svg+xml")
set(type_.yaml "application/yaml; charset=utf-8")
list(APPEND assets ${PROJECT_SOURCE_DIR}/docs/reference/characters/constants.md) # Says what each constant sets.
list(APPEND assets ${PROJECT_SOURCE_DIR}/deploy/scenes/village.yaml) # The sample world.
set(embedded "")
set(rows "")
foreach(file IN LISTS assets CHART_JS)
  cmake_path(GET file FILENAME name)
  if(file STREQUAL CHART_JS)
    set(name chart.js)
  elseif(file MATCHES "/server/inspector/(.*)")
    set(name ${CMAKE_MATCH_1})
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
