<?xml version="1.0" encoding="UTF-8"?>
<!-- The command line without its sources: unpack it anywhere and run ./foldsmith. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <files>
    <file>
      <source>${project.basedir}/../foldsmith</source>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>scripts/conda-packages.txt</include>
        <include>scripts/prepare.sh</include>
        <include>scripts/services.sh</include>
        <include>scripts/toolchain.sh</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
