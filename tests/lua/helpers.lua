local helpers = {}

-- Asserts that a function raises an error that holds the text, and blames the function's own file.
function helpers.refuses(text, run)
  local fine, raised = pcall(run)
  assert.is_false(fine)
  assert.matches((text:gsub("%p", "%%%0")), raised)
  assert.equal(debug.getinfo(run).short_src, raised:match("^(.-):%d+: "))
end

return helpers
