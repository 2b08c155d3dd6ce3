# cmake -DFILES=... -DOUTPUT=... -P embed.cmake: writes the parts as C, for any compiler and target.
# A part is named as its file is, but acts.yaml and people.yaml have "standard_" in front.
set(rows "")
foreach(file IN LISTS FILES)
  cmake_path(GET file STEM name)
  string(REGEX REPLACE "^(acts|people)$" "standard_\\1" name ${name})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"core/definition/parts.h\"\n\nconst af_part_file af_part_files[] = {\n${rows}    {0}};\n")
