---@meta

---A property. Getters and setters also take a relative path before their own arguments.
---@class Node
local Node = {}
props.Node = Node

---Makes a node outside the tree.
---@param values? table
---@return Node
function Node.new(values) end

---@return string
function Node:getName() end

---@return integer
function Node:getIndex() end

---@return string
function Node:getPath() end

---@return Node?
function Node:getParent() end

---@param path string
---@param create true|1
---@return Node
---@overload fun(self: Node, path: string, create?: false|0): Node?
function Node:getNode(path, create) end

---@param other any
---@return boolean
function Node:equals(other) end

---Sends this node's reads and writes to another.
---@param target Property
---@return boolean done
function Node:alias(target) end

---@return boolean done
function Node:unalias() end

---@return Node?
function Node:getAliasTarget() end

---@param property? Property
---@return Node? last the end of a chain of aliases
function Node:resolveAlias(property) end

---@param name string
---@return boolean
function Node:isValidPropName(name) end

---@param name string
---@return string?
function Node:makeValidPropName(name) end

---@param name string
---@param index? integer
---@param create? Flag
---@return Node?
function Node:getChild(name, index, create) end

---@param name? string
---@return Node[]
function Node:getChildren(name) end

---@param name string
---@param min? integer the lowest index to use
---@param append? Flag false fills the first gap
---@return Node
function Node:addChild(name, min, append) end

---@param name string
---@param count integer
---@param min? integer
---@param append? Flag
---@return Node[]
function Node:addChildren(name, count, min, append) end

---@param name string
---@param index integer
---@return Node? removed
function Node:removeChild(name, index) end

---@param name? string
---@return Node[] removed
function Node:removeChildren(name) end

---@return Node self
function Node:removeAllChildren() end

---@return Node? self nil if it was not in a tree
function Node:remove() end

---@param path? string
---@return "NONE"|"BOOL"|"INT"|"LONG"|"FLOAT"|"DOUBLE"|"STRING"|"UNSPECIFIED"|"VEC3D"|"VEC4D"
function Node:getType(path) end

---@param path? string
---@return boolean
function Node:isNumeric(path) end

---@param path? string
---@return boolean
function Node:isInt(path) end

---@param path? string
---@return any
function Node:getValue(path) end

---@param path? string
---@return boolean
function Node:getBoolValue(path) end

---@param path? string
---@return integer
function Node:getIntValue(path) end

---@param path? string
---@return number?
function Node:getDoubleValue(path) end

---@param value Scalar|table
---@return boolean written
---@overload fun(self: Node, path: string, value: Scalar|table): boolean
function Node:setValue(value) end

---@param value any
---@return boolean written
---@overload fun(self: Node, path: string, value: any): boolean
function Node:setBoolValue(value) end

---@param value Scalar
---@return boolean written
---@overload fun(self: Node, path: string, value: Scalar): boolean
function Node:setIntValue(value) end

---@param value Scalar
---@return boolean written
---@overload fun(self: Node, path: string, value: Scalar): boolean
function Node:setDoubleValue(value) end

---@param path? string
---@return boolean written
function Node:toggleBoolValue(path) end

---@param step number
---@return boolean written
---@overload fun(self: Node, path: string, step: number): boolean
function Node:adjustValue(step) end

---@param step? integer
---@return integer? value nil unless the node is INT or LONG
function Node:increment(step) end

---@param step? integer
---@return integer? value nil unless the node is INT or LONG
function Node:decrement(step) end

---@return boolean cleared
function Node:clearValue() end

---Gives a node a value and a type, unless it has them.
---@param path? string
---@param value? Scalar
---@param type? "BOOL"|"INT"|"DOUBLE"|"STRING"
---@param force? Flag replace the type that it has
---@return Node
function Node:initNode(path, value, type, force) end

---@return any values a table for a branch, in which a repeated name is a list
function Node:getValues() end

---@param values table
---@overload fun(self: Node, path: string, values: table)
function Node:setValues(values) end

---@param name string
---@param values any
function Node:setChildren(name, values) end

---@alias Attribute "readable"|"writable"|"archive"|"trace-read"|"trace-write"|"userarchive"|"preserve"

---@param attribute? Attribute|"children"|"listeners"|"alias"|"tied" none gives the flags as a mask
---@return boolean|integer
---@overload fun(self: Node, path: string, attribute: string): boolean|integer
function Node:getAttribute(attribute) end

---@param attribute Attribute
---@param on Flag
---@return boolean old
---@overload fun(self: Node, mask: integer): integer
---@overload fun(self: Node, path: string, attribute: Attribute, on: Flag): boolean
function Node:setAttribute(attribute, on) end
