-- An output handler for real busted: a line with the name and the verdict of each test.
return function()
  local busted = require "busted"
  local handler = require("busted.outputHandlers.base")()
  busted.subscribe({ "test", "end" }, function(element, _, status)
    print(handler.getFullName(element) .. "\t" .. status)
    return nil, true
  end)
  return handler
end
