<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.winnow</groupId>
    <artifactId>winnow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>winnow-tasks-merge-rollup</artifactId>
  <description>MergeRollupTask and RealtimeToOfflineSegmentsTask</description>

  <dependencies>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-task-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.datasketches</groupId>
      <artifactId>datasketches-java</artifactId>
    </dependency>
    <!-- The executors are tested on real files and the real DuckDB. -->
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-query</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-segment</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
