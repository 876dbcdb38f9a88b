---@meta

---A property. A method's `path` is relative to it. The table of methods is `props.Node`.
---@class Node
local Node = {}

---The methods of nodes, and `new`.
props.Node = Node

---Makes a node outside the tree. Call it as `props.Node.new`.
---@param values? table as for `setValues`
---@return Node
function Node.new(values) end

---Gives its name, without the index.
---@return string
function Node:getName() end

---Gives its index among siblings of its name, from 0.
---@return integer
function Node:getIndex() end

---Gives its path from the root.
---@return string
function Node:getPath() end

---Gives the node above it, or nil for a root.
---@return Node?
function Node:getParent() end

---Gives the node at a path from here, or nil.
---@param path string
---@param create true|1 make it if it is missing
---@return Node
---@overload fun(self: Node, path: string, create?: false|0): Node?
function Node:getNode(path, create) end

---The same as `==`.
---@param other any
---@return boolean
function Node:equals(other) end

---Sends this node's reads and writes to another.
---@param target Property
---@return boolean done
function Node:alias(target) end

---Ends an alias.
---@return boolean done
function Node:unalias() end

---Gives the node that this is an alias of, or nil.
---@return Node?
function Node:getAliasTarget() end

---Follows a chain of aliases to its end, from this node or from the property given.
---@param property? Property
---@return Node?
function Node:resolveAlias(property) end

---Tells whether a node could have this name.
---@param name string
---@return boolean
function Node:isValidPropName(name) end

---Puts `_` for each character that a name cannot have. Gives nil for "".
---@param name string
---@return string?
function Node:makeValidPropName(name) end

---Gives a child, or nil.
---@param name string
---@param index? integer 0 by default
---@param create? Flag
---@return Node?
function Node:getChild(name, index, create) end

---Lists the children of that name, or all.
---@param name? string
---@return Node[]
function Node:getChildren(name) end

---Adds a child after the highest index of that name.
---@param name string
---@param min? integer the lowest index to use
---@param append? Flag false fills the first gap
---@return Node
function Node:addChild(name, min, append) end

---Does as `addChild`, `count` times.
---@param name string
---@param count integer
---@param min? integer
---@param append? Flag
---@return Node[]
function Node:addChildren(name, count, min, append) end

---Removes a child, with all below it.
---@param name string
---@param index integer
---@return Node? removed
function Node:removeChild(name, index) end

---Removes the children of that name, or all.
---@param name? string
---@return Node[] removed
function Node:removeChildren(name) end

---Removes every child.
---@return Node self
function Node:removeAllChildren() end

---Takes this node out of its tree.
---@return Node? self nil if it was not in a tree
function Node:remove() end

---Gives the type of its value. Untyped XML is "UNSPECIFIED".
---@param path? string
---@return "NONE"|"BOOL"|"INT"|"LONG"|"FLOAT"|"DOUBLE"|"STRING"|"UNSPECIFIED"|"VEC3D"|"VEC4D"
function Node:getType(path) end

---Tells whether its type is INT, LONG, FLOAT or DOUBLE.
---@param path? string
---@return boolean
function Node:isNumeric(path) end

---Tells whether its type is INT or LONG.
---@param path? string
---@return boolean
function Node:isInt(path) end

---Reads the value in its own type, or gives nil.
---@param path? string
---@return any
function Node:getValue(path) end

---Reads it as a boolean: 0, "", "false" and no value are false.
---@param path? string
---@return boolean
function Node:getBoolValue(path) end

---Reads it rounded to a whole number. It is an error if it is no number.
---@param path? string
---@return integer
function Node:getIntValue(path) end

---Reads it as a number, or gives nil.
---@param path? string
---@return number?
function Node:getDoubleValue(path) end

---Writes a value, and gives false if the node is write-protected. So do the other setters.
---@param value Scalar|table
---@return boolean written
---@overload fun(self: Node, path: string, value: Scalar|table): boolean
function Node:setValue(value) end

---Writes a value as a boolean, with 0 as false.
---@param value any
---@return boolean written
---@overload fun(self: Node, path: string, value: any): boolean
function Node:setBoolValue(value) end

---Writes a number, cut to a whole one.
---@param value Scalar
---@return boolean written
---@overload fun(self: Node, path: string, value: Scalar): boolean
function Node:setIntValue(value) end

---Writes a value as a number.
---@param value Scalar
---@return boolean written
---@overload fun(self: Node, path: string, value: Scalar): boolean
function Node:setDoubleValue(value) end

---Flips a BOOL. Any other type is an error.
---@param path? string
---@return boolean written
function Node:toggleBoolValue(path) end

---Adds to a number.
---@param step number
---@return boolean written
---@overload fun(self: Node, path: string, step: number): boolean
function Node:adjustValue(step) end

---Adds to a whole number.
---@param step? integer 1 by default
---@return integer? value nil unless the node is INT or LONG
function Node:increment(step) end

---Subtracts from a whole number.
---@param step? integer 1 by default
---@return integer? value nil unless the node is INT or LONG
function Node:decrement(step) end

---Takes away its value and its type.
---@return boolean cleared
function Node:clearValue() end

---Gives a node a value and a type, unless it has them.
---@param path? string
---@param value? Scalar 0 by default
---@param type? "BOOL"|"INT"|"DOUBLE"|"STRING"
---@param force? Flag replace the type that it has
---@return Node
function Node:initNode(path, value, type, force) end

---Reads a subtree as a table, in which a repeated name is a list. A leaf gives its value.
---@return any
function Node:getValues() end

---Writes a table by name or path. A table in it makes a branch, and a list repeats the name.
---@param values table
---@overload fun(self: Node, path: string, values: table)
function Node:setValues(values) end

---Writes one entry, as `setValues` does.
---@param name string
---@param values any
function Node:setChildren(name, values) end

---A node's flags. The first two are set on a new node.
---@alias Attribute "readable"|"writable"|"archive"|"trace-read"|"trace-write"|"userarchive"|"preserve"

---Reads an attribute or, without one, all of them as a mask.
---@param attribute? Attribute|"children"|"listeners"|"alias"|"tied"
---@return boolean|integer
---@overload fun(self: Node, path: string, attribute: string): boolean|integer
function Node:getAttribute(attribute) end

---Sets an attribute, or all of them from a mask, and gives what was there.
---@param attribute Attribute
---@param on Flag
---@return boolean old
---@overload fun(self: Node, mask: integer): integer
---@overload fun(self: Node, path: string, attribute: Attribute, on: Flag): boolean
function Node:setAttribute(attribute, on) end
