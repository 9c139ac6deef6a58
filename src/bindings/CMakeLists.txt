# Each module becomes wasm/NAME.js, an ES module that web/ imports as #wasm/NAME, with its types beside it.
# A SMALL one leaves to the browser what it can, and is handed its binary by the page. A PLAIN one exports
# C functions, and does without embind.
function(fogbow_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SMALL;PLAIN" "" "SOURCES;LIBRARIES;OPTIONS")
  add_executable(${name}_module ${arg_SOURCES})
  set_target_properties(${name}_module PROPERTIES
                        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/wasm")
  target_link_libraries(${name}_module PRIVATE ${arg_LIBRARIES})
  target_link_options(${name}_module PRIVATE
    --no-entry -fno-rtti --closure=1 --emit-tsd=${name}.d.ts -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    -sFILESYSTEM=0 -sMALLOC=emmalloc -sTEXTDECODER=2
    -sSTACK_SIZE=1MB  # for the trees of the GLSL front end
    -sDYNAMIC_EXECUTION=0  # no eval, so a strict Content Security Policy allows it
    ${arg_OPTIONS})
  if(arg_PLAIN)
    target_link_options(${name}_module PRIVATE -sEXPORT_KEEPALIVE)
  else()
    target_link_libraries(${name}_module PRIVATE embind -sEMBIND_AOT)
  endif()
  if(arg_SMALL)
    target_link_options(${name}_module PRIVATE -sMINIMAL_RUNTIME -sINITIAL_HEAP=2MB -sJS_MATH
                        -sBINARYEN_EXTRA_PASSES=--flatten,--rereloop,-Oz,--gufa,-Oz)
  endif()
endfunction()

file(GLOB modules CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
