# Gives protoc-c's output the project's prefix, in place of the package's long one:
#   Affect__V1__Event -> AfEvent, affect__v1__event__pack -> af_event__pack,
#   AFFECT__V1__EMOTION__EMOTION_JOY -> AF_EMOTION_JOY, AFFECT__V1__EVENT__INIT -> AF_EVENT__INIT.
# With that prefix no name is a system's macro, so CLOCK_REALTIME_ becomes AF_CLOCK_REALTIME.
file(GLOB files ${FOLDER}/*.pb-c.[ch])
foreach(path ${files})
  file(READ ${path} text)
  string(REGEX MATCHALL "AFFECT__V1__[A-Z_]+_UNSPECIFIED" zeros "${text}")
  foreach(zero ${zeros})
    string(REGEX REPLACE "AFFECT__V1__([A-Z_]+)__.*" "\\1" enum ${zero})
    string(REPLACE "AFFECT__V1__${enum}__${enum}_" "AF_${enum}_" text "${text}")
  endforeach()
  string(REGEX REPLACE "(AF_[A-Z_]+[A-Z])_([ \"])" "\\1\\2" text "${text}")
  string(REPLACE "AFFECT__V1__" "AF_" text "${text}")
  string(REPLACE "Affect__V1__" "Af" text "${text}")
  string(REPLACE "affect__v1__" "af_" text "${text}")
  # A DLL's data has to be declared as such.
  string(REPLACE "<protobuf-c/protobuf-c.h>" "\"affect/linkage.h\"" text "${text}")
  string(REPLACE "extern const " "extern AF_DATA const " text "${text}")
  file(WRITE ${path} "${text}")
endforeach()
