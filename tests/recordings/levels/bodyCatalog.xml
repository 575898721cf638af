<?xml version="1.0" encoding="UTF-8"?>
<bodies>
    <body name="crate" type="2">
        <shape type="obb">
            <center x="0" y="0.55" z="0"/>
            <extent x="0.5501" y="0.5501" z="0.5501"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="floor" type="1">
        <shape type="plane">
            <position x="0" y="0" z="0"/>
            <normal x="0" y="1" z="0"/>
        </shape>
    </body>
    <body name="gate" type="2">
        <shape type="obb">
            <center x="0" y="2" z="0"/>
            <extent x="2.0001" y="2.0001" z="0.5001"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="parapet" type="2">
        <shape type="obb">
            <center x="0" y="0.45" z="0"/>
            <extent x="2.0001" y="0.4501" z="0.4001"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="pillar" type="2">
        <shape type="obb">
            <center x="0" y="1.3" z="0"/>
            <extent x="0.5001" y="1.3001" z="0.5001"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="turret" type="2">
        <shape type="obb">
            <center x="0" y="3.1" z="0"/>
            <extent x="1.2501" y="3.1001" z="1.2501"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="wall" type="2">
        <shape type="obb">
            <center x="0" y="1.7" z="0"/>
            <extent x="2.0001" y="1.7001" z="0.4001"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="well" type="2">
        <shape type="obb">
            <center x="0" y="0.36" z="0"/>
            <extent x="1.5001" y="0.3601" z="1.5001"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
</bodies>
