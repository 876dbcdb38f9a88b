local refuses = require("helpers").refuses

describe("the two kinds of condition", function()
  before_each(function()
    props.globals:setValues { five = 5, word = "gear", ten = "10", yes = true }
    props.globals:setIntValue("three", 3)
  end)

  -- The answers are FlightGear's: compiled, then direct.
  for _, case in ipairs {
    { true, false, "less-than", "value", 3, "property", "/five" },
    { true, false, "less-than", "value", 3, "value", 4 },
    { true, false, "less-than", "property", "/ten", "value", 9 },
    { true, false, "equals", "property", "/yes", "value", "true" },
    { true, false, "equals", "property", "/missing", "value", "" },
    { true, false, "equals", "property", "/five", "value", 5.25, "precision-value", 0.5 },
    { false, true, "less-than", "property", "/five", "value", 5.2, "precision-value", 0.5 },
    { true, false, "equals", "property", "/three", "value", 4, "precision-value", 3 },
    { true, false, "equals", "property", "/five", "value", 7, "precision-property", "/five" },
    { true, false, "equals", "property", "/word", "value", "gearbox", "precision-value", 4 },
    { false, true, "not", "property", "/five", "property", "/missing" },
    { true, false, "not" },
    { false, false, "or" },
  } do
    it("answer " .. table.concat(case, " ", 3), function()
      local rule = props.Node.new()
      local operator = rule:getNode(case[3], true)
      for i = 4, #case, 2 do operator:addChild(case[i]):setValue(case[i + 1]) end
      assert.same({ case[1], case[2] }, { props.compileCondition(rule):test(), props.condition(rule) })
    end)
  end

  it("refuse a misspelled operator", function()
    local rule = props.Node.new { equal = { property = "/five", value = 5 } }
    refuses("did you mean equals?", function() props.condition(rule) end)
    refuses("did you mean equals?", function() props.compileCondition(rule) end)
    refuses("got 1 operands", function() props.compileCondition(props.Node.new { equals = { value = 1 } }) end)
  end)
end)
