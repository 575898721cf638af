<?xml version="1.0" encoding="UTF-8"?>
<bodies>
    <body name="floor8x8" type="1">
        <shape type="plane">
            <position x="0" y="0" z="0"/>
            <normal x="0" y="1" z="0"/>
        </shape>
    </body>
    <body name="wall" type="2">
        <shape type="obb">
            <center x="0" y="0" z="0"/>
            <extent x="2.0001" y="1.4001" z="0.4001"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
</bodies>
