# One test program for each folder here, linked with the library of the same name.
add_library(doctest_main OBJECT main.cpp)
target_compile_definitions(doctest_main PUBLIC DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
                                               FOGBOW_ROOT="${PROJECT_SOURCE_DIR}")
target_include_directories(doctest_main PUBLIC .)

file(GLOB entries CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(name IN LISTS entries)
  if(TARGET ${name})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(${name}_test ${sources})
    # The package is "type": "module", and these programs are CommonJS.
    set_target_properties(${name}_test PROPERTIES SUFFIX .cjs)
    target_link_libraries(${name}_test PRIVATE ${name} doctest_main)
    target_link_options(${name}_test PRIVATE -O0 -sNODERAWFS -sEXIT_RUNTIME -sSTACK_SIZE=1MB -sINITIAL_MEMORY=384MB)
    add_test(NAME ${name} COMMAND ${name}_test)
  endif()
endforeach()
