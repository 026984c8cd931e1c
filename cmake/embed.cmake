# Writes the files named in LIST into OUTPUT as the table that base/embedded.h declares.
file(READ ${LIST} paths)
string(STRIP "${paths}" paths)
set(rows "")
foreach(path IN LISTS paths)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
  string(APPEND rows "    {\"${path}\", \"${text}\"},\n")
endforeach()
file(WRITE ${OUTPUT}
  "#include \"base/embedded.h\"\nconst es_embedded_file es_embedded_files[] = {\n${rows}    {0, 0}};\n")
