<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" margin="1" spacing="2">
 <image source="../art/rock.png" width="54" height="36"/>
 <tile id="1" type="Ledge">
  <objectgroup><object id="1" x="0" y="2" width="16" height="4"><ellipse/></object></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
</tileset>
