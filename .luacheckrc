stds.propscript = {
  read_globals = {
    "cmdarg", "getbool", "getnum", "getprop", "interpolate", "makesingleshot", "maketimer", "maketimestamp",
    "printf", "props", "removelistener", "setlistener", "setprop", "settimer", "sprintf",
  },
}
std = "lua51+propscript"
max_line_length = 120

-- Conformance cases are inputs: many misuse Lua on purpose.
exclude_files = { "tests/conformance" }

files["scripts/*/tests"] = { read_globals = { "sim" } }
files["**/*_test.lua"] = { std = "+busted", read_globals = { "sim" } }
files["tests/lua"] = { std = "+busted", read_globals = { "sim" } }
files["tests/busted"] = { std = "+busted" }
files["stdlib/types"] = { std = "lua51", allow_defined_top = true, unused = false, ignore = { "131", "21" } }
