<mesh><submeshes><submesh><faces>
<face v1="0" v2="1" v3="2"/>
<face v1="3" v2="4" v3="5"/>
<face v1="6" v2="7" v3="8"/>
<face v1="9" v2="10" v3="11"/>
</faces><geometry><vertexbuffer>
<vertex><position x="-10" y="0" z="-10"/></vertex>
<vertex><position x="-10" y="0" z="10"/></vertex>
<vertex><position x="0" y="0" z="10"/></vertex>
<vertex><position x="-10" y="0" z="-10"/></vertex>
<vertex><position x="0" y="0" z="10"/></vertex>
<vertex><position x="0" y="0" z="-10"/></vertex>
<vertex><position x="0" y="0" z="-10"/></vertex>
<vertex><position x="0" y="0" z="10"/></vertex>
<vertex><position x="10" y="0" z="10"/></vertex>
<vertex><position x="0" y="0" z="-10"/></vertex>
<vertex><position x="10" y="0" z="10"/></vertex>
<vertex><position x="10" y="0" z="-10"/></vertex>
</vertexbuffer></geometry></submesh></submeshes></mesh>
