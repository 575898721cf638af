<?xml version="1.0" encoding="UTF-8"?>
<basicInfo>
    <name>Moonwell</name>
    <description>Defend the relic in Moonwell.</description>
    <song name="moonwell.ogg" group=""/>
</basicInfo>
