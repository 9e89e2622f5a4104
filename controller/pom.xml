<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.winnow</groupId>
    <artifactId>winnow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>winnow-controller</artifactId>
  <description>REST API, commits, scheduling and the sweeper</description>

  <dependencies>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-cluster</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-ingest</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-query</artifactId>
    </dependency>
    <dependency>
      <groupId>com.cronutils</groupId>
      <artifactId>cron-utils</artifactId>
    </dependency>
    <dependency>
      <groupId>org.glassfish.jersey.media</groupId>
      <artifactId>jersey-media-multipart</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-stream</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-s3</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-tasks-iceberg</artifactId>
    </dependency>
  </dependencies>
</project>
