# Prints the path, type and value of every leaf, once the aircraft has settled.
var list = func(node) {
    var children = node.getChildren();
    if (size(children) == 0 or node.getType() != "NONE") {
        var value = node.getValue();
        if (typeof(value) != "scalar" or find("\n", "" ~ value) >= 0) value = "";
        print("leaf\t", node.getPath(), "\t", node.getType(), "\t", value);
    }
    foreach (var child; children) list(child);
};
settimer(func { list(props.globals); fgcommand("exit"); }, 5);
