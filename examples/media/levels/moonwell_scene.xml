<?xml version="1.0" encoding="UTF-8"?>
<scene formatVersion="1.0.0">
  <nodes>
    <node name="Brazier">
      <position x="-5" y="3.2" z="-5"/>
      <quaternion x="-0.707107" y="0" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <light name="Brazier" type="point">
        <colourDiffuse r="0.395591" g="0.277472" b="0.167566"/>
        <colourSpecular r="0.395591" g="0.277472" b="0.167566"/>
        <lightAttenuation range="5000" constant="0.1" linear="0.18" quadratic="0"/>
      </light>
    </node>
    <node name="Brazier.001">
      <position x="5" y="3.2" z="-5"/>
      <quaternion x="-0.707107" y="0" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <light name="Brazier.001" type="point">
        <colourDiffuse r="0.395591" g="0.277472" b="0.167566"/>
        <colourSpecular r="0.395591" g="0.277472" b="0.167566"/>
        <lightAttenuation range="5000" constant="0.1" linear="0.18" quadratic="0"/>
      </light>
    </node>
    <node name="Camera">
      <position x="9" y="17" z="24"/>
      <quaternion x="-0.287835" y="0.173891" z="0.053232" w="0.940255"/>
      <scale x="1" y="1" z="1"/>
      <camera name="Camera" fov="31.417274" projectionType="perspective">
        <clipping nearPlaneDist="0.1" farPlaneDist="1000"/>
      </camera>
    </node>
    <node name="Moon">
      <position x="-12" y="14" z="8"/>
      <quaternion x="0.17733" y="0.817044" z="-0.331343" w="0.437269"/>
      <scale x="1" y="1" z="1"/>
      <light name="Moon" type="directional">
        <colourDiffuse r="0.403156" g="0.43717" b="0.505374"/>
        <colourSpecular r="0.403156" g="0.43717" b="0.505374"/>
      </light>
    </node>
    <node name="Moonbeam">
      <position x="3" y="10" z="3"/>
      <quaternion x="0.211246" y="-0.770365" z="0.509992" w="0.319095"/>
      <scale x="1" y="1" z="1"/>
      <light name="Moonbeam" type="spotLight">
        <colourDiffuse r="1.098132" g="1.332175" b="1.431023"/>
        <colourSpecular r="1.098132" g="1.332175" b="1.431023"/>
        <lightRange inner="0.471239" outer="0.785398" falloff="1"/>
        <lightAttenuation range="5000" constant="0.1" linear="0.18" quadratic="0"/>
      </light>
    </node>
    <node name="enemy.demon.15.001">
      <position x="-9" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.demon.15.001"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="demon"/>
        <property name="time" type="float" data="15"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="enemy.demon.15.002">
      <position x="9" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.demon.15.002"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="demon"/>
        <property name="time" type="float" data="15"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="enemy.goblin.18.001">
      <position x="0" y="0" z="-9"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.goblin.18.001"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="goblin"/>
        <property name="time" type="float" data="18"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="enemy.goblin.3.001">
      <position x="0" y="0" z="-9"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.goblin.3.001"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="goblin"/>
        <property name="time" type="float" data="3"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="enemy.goblin.3.002">
      <position x="-9" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.goblin.3.002"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="goblin"/>
        <property name="time" type="float" data="3"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="enemy.goblin.3.003">
      <position x="9" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.goblin.3.003"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="goblin"/>
        <property name="time" type="float" data="3"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="enemy.goblin.34.001">
      <position x="-9" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.goblin.34.001"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="goblin"/>
        <property name="time" type="float" data="34"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="enemy.goblin.34.002">
      <position x="9" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.goblin.34.002"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="goblin"/>
        <property name="time" type="float" data="34"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="enemy.golem.30.001">
      <position x="0" y="0" z="-9"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="enemy.golem.30.001"/>
      <userData>
        <property name="role" type="str" data="enemy"/>
        <property name="kind" type="str" data="golem"/>
        <property name="time" type="float" data="30"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="navMesh">
      <position x="0" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="navMesh" meshFile="moonwell_navMesh.mesh"/>
      <userData>
        <property name="role" type="str" data="navMesh"/>
      </userData>
    </node>
    <node name="particle.embers.001">
      <position x="-5" y="2.5" z="5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="particle.embers.001"/>
      <userData>
        <property name="role" type="str" data="particle"/>
        <property name="template" type="str" data="embers"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="particle.embers.002">
      <position x="-5" y="2.5" z="-5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="particle.embers.002"/>
      <userData>
        <property name="role" type="str" data="particle"/>
        <property name="template" type="str" data="embers"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="particle.embers.003">
      <position x="5" y="2.5" z="5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="particle.embers.003"/>
      <userData>
        <property name="role" type="str" data="particle"/>
        <property name="template" type="str" data="embers"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="particle.embers.004">
      <position x="5" y="2.5" z="-5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="particle.embers.004"/>
      <userData>
        <property name="role" type="str" data="particle"/>
        <property name="template" type="str" data="embers"/>
        <property name="number" type="int" data="4"/>
      </userData>
    </node>
    <node name="player">
      <position x="0" y="0.79" z="4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="player"/>
      <userData>
        <property name="role" type="str" data="player"/>
      </userData>
    </node>
    <node name="relic">
      <position x="0" y="1.8" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="relic" meshFile="moonwell_lit_relic.mesh"/>
      <userData>
        <property name="role" type="str" data="relic"/>
      </userData>
    </node>
    <node name="scene-crate.001">
      <position x="-9" y="0" z="-9"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-crate.001" meshFile="moonwell_lit_scene-crate.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="crate"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-crate.002">
      <position x="9" y="0" z="9"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-crate.002" meshFile="moonwell_lit_scene-crate.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="crate"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-crate.003">
      <position x="9" y="0" z="-9"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-crate.003" meshFile="moonwell_lit_scene-crate.003.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="crate"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="scene-floor.001">
      <position x="-8" y="0" z="8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.001" meshFile="moonwell_lit_scene-floor.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-floor.002">
      <position x="-8" y="0" z="4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.002" meshFile="moonwell_lit_scene-floor.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-floor.003">
      <position x="-8" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.003" meshFile="moonwell_lit_scene-floor.003.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="scene-floor.004">
      <position x="-8" y="0" z="-4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.004" meshFile="moonwell_lit_scene-floor.004.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="4"/>
      </userData>
    </node>
    <node name="scene-floor.005">
      <position x="-8" y="0" z="-8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.005" meshFile="moonwell_lit_scene-floor.005.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="5"/>
      </userData>
    </node>
    <node name="scene-floor.006">
      <position x="-4" y="0" z="8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.006" meshFile="moonwell_lit_scene-floor.006.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="6"/>
      </userData>
    </node>
    <node name="scene-floor.007">
      <position x="-4" y="0" z="4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.007" meshFile="moonwell_lit_scene-floor.007.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="7"/>
      </userData>
    </node>
    <node name="scene-floor.008">
      <position x="-4" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.008" meshFile="moonwell_lit_scene-floor.008.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="8"/>
      </userData>
    </node>
    <node name="scene-floor.009">
      <position x="-4" y="0" z="-4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.009" meshFile="moonwell_lit_scene-floor.009.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="9"/>
      </userData>
    </node>
    <node name="scene-floor.010">
      <position x="-4" y="0" z="-8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.010" meshFile="moonwell_lit_scene-floor.010.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="10"/>
      </userData>
    </node>
    <node name="scene-floor.011">
      <position x="0" y="0" z="8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.011" meshFile="moonwell_lit_scene-floor.011.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="11"/>
      </userData>
    </node>
    <node name="scene-floor.012">
      <position x="0" y="0" z="4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.012" meshFile="moonwell_lit_scene-floor.012.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="12"/>
      </userData>
    </node>
    <node name="scene-floor.013">
      <position x="0" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.013" meshFile="moonwell_lit_scene-floor.013.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="13"/>
      </userData>
    </node>
    <node name="scene-floor.014">
      <position x="0" y="0" z="-4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.014" meshFile="moonwell_lit_scene-floor.014.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="14"/>
      </userData>
    </node>
    <node name="scene-floor.015">
      <position x="0" y="0" z="-8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.015" meshFile="moonwell_lit_scene-floor.015.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="15"/>
      </userData>
    </node>
    <node name="scene-floor.016">
      <position x="4" y="0" z="8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.016" meshFile="moonwell_lit_scene-floor.016.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="16"/>
      </userData>
    </node>
    <node name="scene-floor.017">
      <position x="4" y="0" z="4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.017" meshFile="moonwell_lit_scene-floor.017.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="17"/>
      </userData>
    </node>
    <node name="scene-floor.018">
      <position x="4" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.018" meshFile="moonwell_lit_scene-floor.018.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="18"/>
      </userData>
    </node>
    <node name="scene-floor.019">
      <position x="4" y="0" z="-4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.019" meshFile="moonwell_lit_scene-floor.019.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="19"/>
      </userData>
    </node>
    <node name="scene-floor.020">
      <position x="4" y="0" z="-8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.020" meshFile="moonwell_lit_scene-floor.020.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="20"/>
      </userData>
    </node>
    <node name="scene-floor.021">
      <position x="8" y="0" z="8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.021" meshFile="moonwell_lit_scene-floor.021.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="21"/>
      </userData>
    </node>
    <node name="scene-floor.022">
      <position x="8" y="0" z="4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.022" meshFile="moonwell_lit_scene-floor.022.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="22"/>
      </userData>
    </node>
    <node name="scene-floor.023">
      <position x="8" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.023" meshFile="moonwell_lit_scene-floor.023.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="23"/>
      </userData>
    </node>
    <node name="scene-floor.024">
      <position x="8" y="0" z="-4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.024" meshFile="moonwell_lit_scene-floor.024.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="24"/>
      </userData>
    </node>
    <node name="scene-floor.025">
      <position x="8" y="0" z="-8"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-floor.025" meshFile="moonwell_lit_scene-floor.025.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="floor"/>
        <property name="number" type="int" data="25"/>
      </userData>
    </node>
    <node name="scene-gate.001">
      <position x="0" y="0" z="-10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_gate.001" meshFile="moonwell_lit_scene-gate.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="gate"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-gate.002">
      <position x="-10.4" y="0" z="0"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_2_gate.001" meshFile="moonwell_lit_scene-gate.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="gate"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-gate.003">
      <position x="10.4" y="0" z="0"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_2_gate.002" meshFile="moonwell_lit_scene-gate.003.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="gate"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="scene-parapet.001">
      <position x="-8" y="0" z="10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-parapet.001" meshFile="moonwell_lit_scene-parapet.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="parapet"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-parapet.002">
      <position x="-4" y="0" z="10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-parapet.002" meshFile="moonwell_lit_scene-parapet.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="parapet"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-parapet.003">
      <position x="0" y="0" z="10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-parapet.003" meshFile="moonwell_lit_scene-parapet.003.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="parapet"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="scene-parapet.004">
      <position x="4" y="0" z="10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-parapet.004" meshFile="moonwell_lit_scene-parapet.004.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="parapet"/>
        <property name="number" type="int" data="4"/>
      </userData>
    </node>
    <node name="scene-parapet.005">
      <position x="8" y="0" z="10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-parapet.005" meshFile="moonwell_lit_scene-parapet.005.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="parapet"/>
        <property name="number" type="int" data="5"/>
      </userData>
    </node>
    <node name="scene-pillar.001">
      <position x="-5" y="0" z="5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_pillar.001" meshFile="moonwell_lit_scene-pillar.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="pillar"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-pillar.002">
      <position x="-5" y="0" z="-5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_pillar.002" meshFile="moonwell_lit_scene-pillar.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="pillar"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-pillar.003">
      <position x="5" y="0" z="5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_pillar.003" meshFile="moonwell_lit_scene-pillar.003.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="pillar"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="scene-pillar.004">
      <position x="5" y="0" z="-5"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_pillar.004" meshFile="moonwell_lit_scene-pillar.004.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="pillar"/>
        <property name="number" type="int" data="4"/>
      </userData>
    </node>
    <node name="scene-turret.001">
      <position x="-10.7" y="0" z="-10.7"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_turret.001" meshFile="moonwell_lit_scene-turret.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="turret"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-turret.002">
      <position x="10.7" y="0" z="-10.7"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_turret.002" meshFile="moonwell_lit_scene-turret.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="turret"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-wall.001">
      <position x="-8" y="0" z="-10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.001" meshFile="moonwell_lit_scene-wall.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
    <node name="scene-wall.002">
      <position x="-10.4" y="0" z="8"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.002" meshFile="moonwell_lit_scene-wall.002.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="2"/>
      </userData>
    </node>
    <node name="scene-wall.003">
      <position x="10.4" y="0" z="8"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.003" meshFile="moonwell_lit_scene-wall.003.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="3"/>
      </userData>
    </node>
    <node name="scene-wall.004">
      <position x="-4" y="0" z="-10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.004" meshFile="moonwell_lit_scene-wall.004.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="4"/>
      </userData>
    </node>
    <node name="scene-wall.005">
      <position x="-10.4" y="0" z="4"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.005" meshFile="moonwell_lit_scene-wall.005.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="5"/>
      </userData>
    </node>
    <node name="scene-wall.006">
      <position x="10.4" y="0" z="4"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.006" meshFile="moonwell_lit_scene-wall.006.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="6"/>
      </userData>
    </node>
    <node name="scene-wall.007">
      <position x="4" y="0" z="-10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.007" meshFile="moonwell_lit_scene-wall.007.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="7"/>
      </userData>
    </node>
    <node name="scene-wall.008">
      <position x="-10.4" y="0" z="-4"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.008" meshFile="moonwell_lit_scene-wall.008.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="8"/>
      </userData>
    </node>
    <node name="scene-wall.009">
      <position x="10.4" y="0" z="-4"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.009" meshFile="moonwell_lit_scene-wall.009.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="9"/>
      </userData>
    </node>
    <node name="scene-wall.010">
      <position x="8" y="0" z="-10.4"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.010" meshFile="moonwell_lit_scene-wall.010.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="10"/>
      </userData>
    </node>
    <node name="scene-wall.011">
      <position x="-10.4" y="0" z="-8"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.011" meshFile="moonwell_lit_scene-wall.011.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="11"/>
      </userData>
    </node>
    <node name="scene-wall.012">
      <position x="10.4" y="0" z="-8"/>
      <quaternion x="0" y="0.707107" z="0" w="0.707107"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-wall.012" meshFile="moonwell_lit_scene-wall.012.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="wall"/>
        <property name="number" type="int" data="12"/>
      </userData>
    </node>
    <node name="scene-well.001">
      <position x="0" y="0" z="0"/>
      <quaternion x="0" y="0" z="0" w="1"/>
      <scale x="1" y="1" z="1"/>
      <entity name="scene-moonwell_1_well.001" meshFile="moonwell_lit_scene-well.001.mesh"/>
      <userData>
        <property name="role" type="str" data="body"/>
        <property name="type" type="str" data="well"/>
        <property name="number" type="int" data="1"/>
      </userData>
    </node>
  </nodes>
  <environment>
    <colourAmbient r="0.112075" g="0.133352" b="0.205984"/>
    <colourBackground r="0.112075" g="0.133352" b="0.205984"/>
  </environment>
</scene>
