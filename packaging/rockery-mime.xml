<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rockery-pack">
    <comment>Rockery pack</comment>
    <sub-class-of type="application/zip"/>
    <icon name="rockery"/>
    <glob pattern="*.rockery"/>
  </mime-type>
</mime-info>
