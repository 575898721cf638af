<?xml version="1.0" encoding="UTF-8"?>
<mesh>
  <submeshes>
    <submesh material="BaseWhite" usesharedvertices="false" use32bitindexes="false">
      <faces count="178">
        <face v1="0" v2="1" v3="2"/>
        <face v1="0" v2="2" v3="3"/>
        <face v1="3" v2="2" v3="4"/>
        <face v1="3" v2="4" v3="5"/>
        <face v1="5" v2="4" v3="6"/>
        <face v1="5" v2="6" v3="7"/>
        <face v1="7" v2="6" v3="8"/>
        <face v1="7" v2="8" v3="9"/>
        <face v1="9" v2="8" v3="10"/>
        <face v1="9" v2="10" v3="11"/>
        <face v1="11" v2="10" v3="12"/>
        <face v1="11" v2="12" v3="13"/>
        <face v1="13" v2="12" v3="14"/>
        <face v1="13" v2="14" v3="15"/>
        <face v1="15" v2="14" v3="16"/>
        <face v1="15" v2="16" v3="17"/>
        <face v1="17" v2="16" v3="18"/>
        <face v1="17" v2="18" v3="19"/>
        <face v1="1" v2="20" v3="21"/>
        <face v1="1" v2="21" v3="2"/>
        <face v1="2" v2="21" v3="22"/>
        <face v1="2" v2="22" v3="4"/>
        <face v1="4" v2="22" v3="23"/>
        <face v1="4" v2="23" v3="6"/>
        <face v1="6" v2="23" v3="24"/>
        <face v1="6" v2="24" v3="8"/>
        <face v1="8" v2="24" v3="25"/>
        <face v1="8" v2="25" v3="10"/>
        <face v1="10" v2="25" v3="26"/>
        <face v1="10" v2="26" v3="12"/>
        <face v1="12" v2="26" v3="27"/>
        <face v1="12" v2="27" v3="14"/>
        <face v1="14" v2="27" v3="28"/>
        <face v1="14" v2="28" v3="16"/>
        <face v1="16" v2="28" v3="29"/>
        <face v1="16" v2="29" v3="18"/>
        <face v1="18" v2="29" v3="30"/>
        <face v1="18" v2="30" v3="31"/>
        <face v1="20" v2="32" v3="33"/>
        <face v1="20" v2="33" v3="21"/>
        <face v1="21" v2="33" v3="34"/>
        <face v1="21" v2="34" v3="22"/>
        <face v1="23" v2="35" v3="36"/>
        <face v1="23" v2="36" v3="24"/>
        <face v1="24" v2="36" v3="37"/>
        <face v1="24" v2="37" v3="25"/>
        <face v1="25" v2="37" v3="38"/>
        <face v1="25" v2="38" v3="26"/>
        <face v1="26" v2="38" v3="39"/>
        <face v1="26" v2="39" v3="27"/>
        <face v1="28" v2="40" v3="41"/>
        <face v1="28" v2="41" v3="29"/>
        <face v1="29" v2="41" v3="42"/>
        <face v1="29" v2="42" v3="30"/>
        <face v1="32" v2="43" v3="44"/>
        <face v1="32" v2="44" v3="33"/>
        <face v1="33" v2="44" v3="45"/>
        <face v1="33" v2="45" v3="34"/>
        <face v1="34" v2="45" v3="46"/>
        <face v1="34" v2="46" v3="35"/>
        <face v1="35" v2="46" v3="47"/>
        <face v1="35" v2="47" v3="36"/>
        <face v1="36" v2="47" v3="48"/>
        <face v1="36" v2="48" v3="37"/>
        <face v1="37" v2="48" v3="49"/>
        <face v1="37" v2="49" v3="38"/>
        <face v1="38" v2="49" v3="50"/>
        <face v1="38" v2="50" v3="39"/>
        <face v1="39" v2="50" v3="51"/>
        <face v1="39" v2="51" v3="40"/>
        <face v1="40" v2="51" v3="52"/>
        <face v1="40" v2="52" v3="41"/>
        <face v1="41" v2="52" v3="53"/>
        <face v1="41" v2="53" v3="42"/>
        <face v1="43" v2="54" v3="55"/>
        <face v1="43" v2="55" v3="44"/>
        <face v1="44" v2="55" v3="56"/>
        <face v1="44" v2="56" v3="45"/>
        <face v1="45" v2="56" v3="57"/>
        <face v1="45" v2="57" v3="46"/>
        <face v1="46" v2="57" v3="58"/>
        <face v1="46" v2="58" v3="47"/>
        <face v1="49" v2="59" v3="60"/>
        <face v1="49" v2="60" v3="50"/>
        <face v1="50" v2="60" v3="61"/>
        <face v1="50" v2="61" v3="51"/>
        <face v1="51" v2="61" v3="62"/>
        <face v1="51" v2="62" v3="52"/>
        <face v1="52" v2="62" v3="63"/>
        <face v1="52" v2="63" v3="53"/>
        <face v1="54" v2="64" v3="65"/>
        <face v1="54" v2="65" v3="55"/>
        <face v1="55" v2="65" v3="66"/>
        <face v1="55" v2="66" v3="56"/>
        <face v1="56" v2="66" v3="67"/>
        <face v1="56" v2="67" v3="57"/>
        <face v1="57" v2="67" v3="68"/>
        <face v1="57" v2="68" v3="58"/>
        <face v1="59" v2="69" v3="70"/>
        <face v1="59" v2="70" v3="60"/>
        <face v1="60" v2="70" v3="71"/>
        <face v1="60" v2="71" v3="61"/>
        <face v1="61" v2="71" v3="72"/>
        <face v1="61" v2="72" v3="62"/>
        <face v1="62" v2="72" v3="73"/>
        <face v1="62" v2="73" v3="63"/>
        <face v1="64" v2="74" v3="75"/>
        <face v1="64" v2="75" v3="65"/>
        <face v1="65" v2="75" v3="76"/>
        <face v1="65" v2="76" v3="66"/>
        <face v1="66" v2="76" v3="77"/>
        <face v1="66" v2="77" v3="67"/>
        <face v1="67" v2="77" v3="78"/>
        <face v1="67" v2="78" v3="68"/>
        <face v1="68" v2="78" v3="79"/>
        <face v1="68" v2="79" v3="80"/>
        <face v1="80" v2="79" v3="81"/>
        <face v1="80" v2="81" v3="69"/>
        <face v1="69" v2="81" v3="82"/>
        <face v1="69" v2="82" v3="70"/>
        <face v1="70" v2="82" v3="83"/>
        <face v1="70" v2="83" v3="71"/>
        <face v1="71" v2="83" v3="84"/>
        <face v1="71" v2="84" v3="72"/>
        <face v1="72" v2="84" v3="85"/>
        <face v1="72" v2="85" v3="73"/>
        <face v1="74" v2="86" v3="87"/>
        <face v1="74" v2="87" v3="75"/>
        <face v1="75" v2="87" v3="88"/>
        <face v1="75" v2="88" v3="76"/>
        <face v1="77" v2="89" v3="90"/>
        <face v1="77" v2="90" v3="78"/>
        <face v1="78" v2="90" v3="91"/>
        <face v1="78" v2="91" v3="79"/>
        <face v1="79" v2="91" v3="92"/>
        <face v1="79" v2="92" v3="81"/>
        <face v1="81" v2="92" v3="93"/>
        <face v1="81" v2="93" v3="82"/>
        <face v1="83" v2="94" v3="95"/>
        <face v1="83" v2="95" v3="84"/>
        <face v1="84" v2="95" v3="96"/>
        <face v1="84" v2="96" v3="85"/>
        <face v1="86" v2="97" v3="98"/>
        <face v1="86" v2="98" v3="87"/>
        <face v1="87" v2="98" v3="99"/>
        <face v1="87" v2="99" v3="88"/>
        <face v1="88" v2="99" v3="100"/>
        <face v1="88" v2="100" v3="89"/>
        <face v1="89" v2="100" v3="101"/>
        <face v1="89" v2="101" v3="90"/>
        <face v1="90" v2="101" v3="102"/>
        <face v1="90" v2="102" v3="91"/>
        <face v1="91" v2="102" v3="103"/>
        <face v1="91" v2="103" v3="92"/>
        <face v1="92" v2="103" v3="104"/>
        <face v1="92" v2="104" v3="93"/>
        <face v1="93" v2="104" v3="105"/>
        <face v1="93" v2="105" v3="94"/>
        <face v1="94" v2="105" v3="106"/>
        <face v1="94" v2="106" v3="95"/>
        <face v1="95" v2="106" v3="107"/>
        <face v1="95" v2="107" v3="96"/>
        <face v1="98" v2="108" v3="109"/>
        <face v1="98" v2="109" v3="99"/>
        <face v1="99" v2="109" v3="110"/>
        <face v1="99" v2="110" v3="100"/>
        <face v1="100" v2="110" v3="111"/>
        <face v1="100" v2="111" v3="101"/>
        <face v1="101" v2="111" v3="112"/>
        <face v1="101" v2="112" v3="102"/>
        <face v1="102" v2="112" v3="113"/>
        <face v1="102" v2="113" v3="103"/>
        <face v1="103" v2="113" v3="114"/>
        <face v1="103" v2="114" v3="104"/>
        <face v1="104" v2="114" v3="115"/>
        <face v1="104" v2="115" v3="105"/>
        <face v1="105" v2="115" v3="116"/>
        <face v1="105" v2="116" v3="106"/>
      </faces>
      <geometry vertexcount="117">
        <vertexbuffer positions="true">
          <vertex>
            <position x="-10" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="-10" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="-6" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="-8" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="-4" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="-2" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="0" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="2" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="4" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="6" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="10"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="-8"/>
          </vertex>
          <vertex>
            <position x="8" y="0" z="-10"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="8"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="6"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="4"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="2"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="0"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="-2"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="-4"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="-6"/>
          </vertex>
          <vertex>
            <position x="10" y="0" z="-8"/>
          </vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
</mesh>
