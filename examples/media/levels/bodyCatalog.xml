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
    <body name="moonwell_1_gate" type="2">
        <shape type="obb" name="placed">
            <center x="-1.55" y="0.7" z="0"/>
            <extent x="0.45" y="0.7" z="0.5"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0" y="0.7" z="0"/>
            <extent x="1.1" y="0.7" z="0.15"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="1.55" y="0.7" z="0"/>
            <extent x="0.45" y="0.7" z="0.5"/>
            <axes a00="1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="1"/>
        </shape>
    </body>
    <body name="moonwell_2_gate" type="2">
        <shape type="obb" name="placed">
            <center x="0" y="0.7" z="1.55"/>
            <extent x="0.45" y="0.7" z="0.5"/>
            <axes a00="-1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="-1"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0" y="0.7" z="0"/>
            <extent x="1.1" y="0.7" z="0.15"/>
            <axes a00="-1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="-1"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0" y="0.7" z="-1.55"/>
            <extent x="0.45" y="0.7" z="0.5"/>
            <axes a00="-1" a01="0" a02="0" a10="0" a11="1" a12="0" a20="0" a21="0" a22="-1"/>
        </shape>
    </body>
    <body name="moonwell_1_pillar" type="2">
        <shape type="obb" name="placed">
            <center x="0" y="0.7" z="0"/>
            <extent x="0.3476" y="0.7" z="0.3476"/>
            <axes a00="0.965926" a01="0" a02="-0.258819" a10="0" a11="1" a12="0" a20="0.258819" a21="0" a22="0.965926"/>
        </shape>
    </body>
    <body name="moonwell_1_turret" type="2">
        <shape type="obb" name="placed">
            <center x="-0.6328" y="0.7" z="0.1858"/>
            <extent x="0.15" y="0.7" z="0.825"/>
            <axes a00="0.965926" a01="0" a02="-0.258819" a10="0" a11="1" a12="0" a20="0.258819" a21="0" a22="0.965926"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="-0.009" y="0.7" z="0.0024"/>
            <extent x="0.5" y="0.7" z="0.9593"/>
            <axes a00="0.965926" a01="0" a02="-0.258819" a10="0" a11="1" a12="0" a20="0.258819" a21="0" a22="0.965926"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0.6471" y="0.7" z="-0.1571"/>
            <extent x="0.175" y="0.7" z="0.825"/>
            <axes a00="0.965926" a01="0" a02="-0.258819" a10="0" a11="1" a12="0" a20="0.258819" a21="0" a22="0.965926"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="-0.8566" y="0.7" z="0.2199"/>
            <extent x="0.075" y="0.7" z="0.5"/>
            <axes a00="0.965926" a01="0" a02="-0.258819" a10="0" a11="1" a12="0" a20="0.258819" a21="0" a22="0.965926"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0.8669" y="0.7" z="-0.2419"/>
            <extent x="0.0593" y="0.7" z="0.45"/>
            <axes a00="0.965926" a01="0" a02="-0.258819" a10="0" a11="1" a12="0" a20="0.258819" a21="0" a22="0.965926"/>
        </shape>
    </body>
    <body name="moonwell_1_well" type="2">
        <shape type="obb" name="placed">
            <center x="-1.0634" y="0.36" z="0.2037"/>
            <extent x="0.125" y="0.36" z="1.05"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="-0.5975" y="0.36" z="0.111"/>
            <extent x="0.15" y="0.36" z="1.35"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0.0415" y="0.36" z="-0.0083"/>
            <extent x="0.5" y="0.36" z="1.4077"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="0.7314" y="0.36" z="-0.1279"/>
            <extent x="0.2" y="0.36" z="1.325"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="1.0502" y="0.36" z="-0.1913"/>
            <extent x="0.125" y="0.36" z="1.075"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="-1.2792" y="0.36" z="0.2721"/>
            <extent x="0.1" y="0.36" z="0.775"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="-0.8379" y="0.36" z="0.1843"/>
            <extent x="0.1" y="0.36" z="1.225"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
        <shape type="obb" name="placed">
            <center x="1.3274" y="0.36" z="-0.2464"/>
            <extent x="0.0577" y="0.36" z="0.575"/>
            <axes a00="0.980785" a01="0" a02="-0.19509" a10="0" a11="1" a12="0" a20="0.19509" a21="0" a22="0.980785"/>
        </shape>
    </body>
</bodies>
