# `cmake --install` and the Debian package. The programs find their files relative to themselves, so the layout beneath
# the prefix is fixed and any prefix will do.

install(TARGETS grader DESTINATION bin)
install(DIRECTORY ${GRADER_LIBEXEC} DESTINATION libexec USE_SOURCE_PERMISSIONS)
file(GLOB shared_links ${GRADER_SHARE}/*)
foreach(link ${shared_links})
    file(REAL_PATH ${link} source)
    if(IS_DIRECTORY ${source})
        install(DIRECTORY ${source} DESTINATION share/grader)
    else()
        install(FILES ${source} DESTINATION share/grader)
    endif()
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/grader)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/grader)

# The units name the program by its full path, which is known only as it is installed.
file(GLOB units CONFIGURE_DEPENDS daemon/systemd/*.service.in)
foreach(unit ${units})
    cmake_path(GET unit STEM LAST_ONLY name)
    install(CODE "
        string(REGEX REPLACE \".*/_CPack_Packages/.*\" /usr prefix \"\${CMAKE_INSTALL_PREFIX}\")
        get_filename_component(CMAKE_INSTALL_FULL_BINDIR \"\${prefix}/bin\" ABSOLUTE)
        configure_file([[${unit}]] \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/systemd/system/${name}\" @ONLY)")
endforeach()

install(FILES daemon/systemd/grader.sysusers DESTINATION lib/sysusers.d RENAME grader.conf)

function(install_generated kind path)
    set(file ${PROJECT_BINARY_DIR}/generated/${path})
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET path PARENT_PATH destination)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${file} COMMAND grader --generate ${kind} > ${file} DEPENDS grader)
    add_custom_target(generated_${kind} ALL DEPENDS ${file})
    install(FILES ${file} DESTINATION ${destination})
endfunction()

install_generated(man share/man/man1/grader.1)
install_generated(bash share/bash-completion/completions/grader)
install_generated(zsh share/zsh/vendor-completions/_grader)
install_generated(fish share/fish/vendor_completions.d/grader.fish)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The grader maintainers")
set(CPACK_PACKAGE_DESCRIPTION "It compiles programs, runs them confined against a problem's tests and explains their failures,\nfrom the command line, in batches or as a daemon with a web page.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond what it links: the toolchains that it always offers, the libraries that it loads on first use, and what
# statements and the web page need.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, gcc, binutils, python3, libarchive13 | libarchive13t64, libpq5, libcsv3, libcurl4 | libcurl4t64, pandoc, libjs-katex, libjs-codemirror, libjs-pdf")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lld, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, pypy3, nodejs, rustc, golang-go, node-typescript, mono-mcs, libmono-system-numerics4.0-cil, ghc, fp-compiler, ruby, php-cli, lua5.4, postgresql")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
